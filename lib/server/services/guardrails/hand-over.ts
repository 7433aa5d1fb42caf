import { limitsSetIn, type Rule } from '@/lib/domain/guardrails/rule';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { invalidField } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import type { Locked } from '../environments/locked';
import { askingToClaim, keptLease } from './askings';
import { rulesFor } from './rows';
import { refuseUnlessFree } from './verdict';

/** Otherwise a friend could launch, or hold, what someone's own guardrails would not let them. */
export async function admitHandOver(tx: Tx, environment: Locked, heirId: string): Promise<void> {
  const { id, status, ownerId } = environment;
  const repeats = await tx.booking.count({
    where: { environmentId: id, days: { isEmpty: false } },
  });
  if (status === 'deleted' || (status === 'deleting' && !repeats)) return;
  // What waits is judged again when it starts.
  const { seconds } = isWaiting(status) ? { seconds: 0 } : keptLease(environment);
  const asking = await askingToClaim(tx, { ...environment, ownerId: heirId }, seconds);
  const before = (await rulesFor(tx, { ...asking, ownerId })).rules;
  const after = (await rulesFor(tx, asking)).rules;
  const isIn = (rules: Rule[], rule: Rule) => rules.some(({ name }) => name === rule.name);

  const left = before.find((rule) => !isIn(after, rule));
  if (left) {
    const message = `The guardrail ${left.name} covers this environment, and would not cover its new owner. An admin can hand it over.`;
    throw invalidField('owner', 'guardrail_hand_over', message);
  }
  const narrow = (rule: Rule) => (isIn(before, rule) ? whatDependsOnOwner(rule) : rule);
  await refuseUnlessFree(tx, { ...asking, narrow }, 'so only an admin can hand it over.');
}

function whatDependsOnOwner(rule: Rule): Rule | undefined {
  const { maxPerPerson, maxPerTeam, monthlyBudget } = rule.limits;
  const limits = {
    maxPerPerson,
    maxPerTeam,
    ...(rule.teams.length > 1 && { monthlyBudget, trusted: ['*'] }),
  };
  return limitsSetIn(limits).length > 0 ? { ...rule, limits } : undefined;
}
