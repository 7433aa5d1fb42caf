import type { LaunchCheck, LaunchCheckLine } from '@/lib/contracts/check-up';
import {
  STAGES,
  TESTED,
  UNTESTABLE,
  type LaunchCheckStatus,
  type Results,
} from '@/lib/domain/check-up/launch-check';
import type { LaunchCheck as Row, Target } from '@/lib/generated/prisma/client';

export function launchCheckView(row: Row, { name, simulated }: Target): LaunchCheck {
  const results = row.results as Results;
  const otherwise = { result: row.cleaningUp ? 'skipped' : 'pending', detail: null } as const;
  const linesOf = (titles: Record<string, string>): LaunchCheckLine[] =>
    Object.entries(titles).map(([id, title]) => ({
      id,
      title,
      ...(results[id as keyof Results] ?? otherwise),
    }));
  const untestable = Object.entries(UNTESTABLE).map(([id, [title, detail]]): LaunchCheckLine => ({
    id,
    title,
    result: 'not_testable',
    detail,
  }));
  return {
    id: row.id,
    target: name,
    simulated,
    status: statusOf(row, results),
    createdAt: row.createdAt.toISOString(),
    finishedAt: row.finishedAt?.toISOString() ?? null,
    error: row.error,
    remaining: row.remaining,
    stages: linesOf(STAGES),
    assumptions: [...linesOf(TESTED), ...untestable],
  };
}

function statusOf(row: Row, results: Results): LaunchCheckStatus {
  if (!row.finishedAt) return row.cleaningUp ? 'cleaning_up' : row.claims ? 'running' : 'queued';
  const isRefuted = Object.values(results).some(({ result }) => result === 'not_held');
  if (row.error || row.remaining.length > 0 || isRefuted) return 'failed';
  return row.stopRequested ? 'stopped' : 'passed';
}
