import { writeDuration } from '@/lib/domain/typed-time';
import { culpritOf, stackCause, type Cause } from '@/lib/domain/lifecycle/cause';
import type { Job } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Locked } from '../environments/locked';
import type { Findings } from './conclude';

const OUTPUT_KEPT = 4000;

/** What a launch that has ended, or is about to be cut short, says of its version. */
export async function launchResult(
  tx: Tx,
  environment: Locked,
  launch: Job,
  isOverdue: boolean,
): Promise<Findings> {
  const { id: jobId, status, startedAt, createdAt, finishedAt } = launch;
  if (status === 'succeeded') {
    return {
      launchMs: Math.max(0, Number(finishedAt) - Number(startedAt ?? createdAt)),
      probes: await tx.taskRun.count({ where: { jobId, isProbe: true, status: 'succeeded' } }),
    };
  }
  const known = jsonColumn(launch, 'cause');
  const cause = known && known.kind !== 'cancelled' ? known : isOverdue && tooSlow(environment);
  return cause
    ? { failedAt: 'launch', cause, output: await outputOf(tx, jobId, cause) }
    : { isCancelled: true };
}

function tooSlow({ name, launchTtl }: Locked): Cause {
  const reason = `It was not ready when its lease of ${writeDuration(launchTtl ?? 0)} ended.`;
  return { ...stackCause(name, reason), kind: 'timeout' };
}

async function outputOf(tx: Tx, jobId: string, cause: Cause): Promise<string | null> {
  const text = cause.title
    ? (await tx.taskRun.findFirst({ where: { jobId, status: 'failed' } }))?.output
    : (await tx.evidence.findFirst({ where: { jobId, path: culpritOf(cause) ?? '' } }))?.text;
  return text?.slice(-OUTPUT_KEPT).toWellFormed() || null;
}
