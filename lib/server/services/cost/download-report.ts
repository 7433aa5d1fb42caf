import type { SpendQuery } from '@/lib/contracts/spend';
import { groupingLabel } from '@/lib/domain/cost/report';
import { csvOf } from '@/lib/server/core/csv';
import type { Context, Download } from '../context';
import { getSpend } from './report';

const COLUMNS = [
  'from',
  'to',
  'simulated',
  'groupedBy',
  'key',
  'name',
  'estimatedUsd',
  'estimatedUsdAsleep',
  'estimatedUsdInFull',
  'environments',
  'environmentsWithUnpriced',
];

export async function downloadSpend(context: Context, query: SpendQuery): Promise<Download> {
  const report = await getSpend(context, query);
  const { by, from, to, simulated } = report;
  const records = report.rows.map((row) => [
    from,
    to,
    String(simulated),
    groupingLabel(report),
    row.key,
    row.label,
    // An amount that is not known is an empty cell, and not nothing.
    ...[row.amount, row.asleep, row.inFull].map((amount) =>
      row.amount === 0 && row.unpriced > 0 ? null : amount.toFixed(6),
    ),
    row.environments,
    row.unpriced,
  ]);
  const name = `estimated-${simulated ? 'simulated-' : ''}spend-by-${by}-${from}-to-${to}.csv`;
  return { name, chunks: [csvOf([COLUMNS, ...records], { bom: true })] };
}
