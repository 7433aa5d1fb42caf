import { judge, type Request } from '@/lib/domain/guardrails/judge';
import { invalidInput } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import type { Locked } from '../environments/locked';
import { rulesFor } from './rows';
import { countsFor } from './usage';
import { refusalBy } from './verdict';

const NOTHING: Request = {
  ...{ action: 'launch', footprint: { parts: [], blind: [] } },
  ...{ hourly: 0, unpriced: [], seconds: 0, setsLease: false },
};

/** Otherwise a friend could launch what someone's own quota would not let them. */
export async function refuseOverQuota(tx: Tx, environment: Locked, heirId: string): Promise<void> {
  const { id, target, status, version } = environment;
  if (status === 'deleted' || status === 'deleting') return;
  const { slug } = await tx.blueprint.findUniqueOrThrow({ where: { id: version.blueprintId } });
  const scope = { environmentId: id, ownerId: heirId, target, blueprint: slug };
  const { rules, teams } = await rulesFor(tx, scope);
  for (const rule of rules) {
    const { maxPerPerson, maxPerTeam } = rule.limits;
    if (maxPerPerson === undefined && maxPerTeam === undefined) continue;
    const quotas = { ...rule, limits: { maxPerPerson, maxPerTeam } };
    const breaches = judge(quotas, NOTHING, await countsFor(tx, quotas, { ...scope, teams }));
    if (breaches.length > 0) throw invalidInput(breaches.map((each) => refusalBy(rule, each)));
  }
}
