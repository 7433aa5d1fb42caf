import type { Reconciliation } from '@/lib/contracts/leases';
import { consoleUrl, TAG_KEYS } from '@/lib/domain/lifecycle/stack';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { requireAdmin, type Context } from '../context';

export async function getReconciliation(context: Context): Promise<Reconciliation> {
  requireAdmin(context, 'compare the database with AWS');
  const targets = await context.db.target.findMany({
    where: { removedAt: null },
    include: { sweep: true, strays: { where: { released: false }, orderBy: { createdAt: 'asc' } } },
    orderBy: { name: 'asc' },
  });
  const changed = await context.db.stack.findMany({
    where: { goneAt: null, changedOutsideAt: { not: null } },
    select: { changedOutsideAt: true, environment: { select: { id: true, name: true } } },
    orderBy: { changedOutsideAt: 'desc' },
  });
  return {
    targets: targets.map(({ name, simulated, sweep }) => ({
      name,
      simulated,
      comparedAt: sweep?.endedAt?.toISOString() ?? null,
      error: sweep?.error ?? null,
    })),
    strays: targets.flatMap(({ name: target, simulated, strays }) =>
      strays.map((stray) => ({
        target,
        simulated,
        name: stray.name,
        stackId: stray.arn,
        status: stray.status,
        launchedBy: jsonColumn(stray, 'tags')[TAG_KEYS.launchedBy] ?? null,
        blueprint: jsonColumn(stray, 'tags')[TAG_KEYS.blueprint] ?? null,
        createdAt: stray.createdAt.toISOString(),
        consoleUrl: simulated ? null : consoleUrl(stray.arn),
        replay: stray.deleteToken !== null,
      })),
    ),
    changed: changed.flatMap(({ environment, changedOutsideAt }) =>
      changedOutsideAt ? { ...environment, changedAt: changedOutsideAt.toISOString() } : [],
    ),
  };
}
