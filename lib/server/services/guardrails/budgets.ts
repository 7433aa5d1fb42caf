import type { Budget } from '@/lib/contracts/budgets';
import type { Page } from '@/lib/contracts/common';
import type { Rule } from '@/lib/domain/guardrails/rule';
import { canLaunch } from '@/lib/domain/roles';
import type { Target } from '@/lib/generated/prisma/client';
import { databaseNow } from '@/lib/server/db/clock';
import { isAdmin, type Context } from '../context';
import { committedSpend } from '../cost/committed';
import { targetsOpenTo } from '../teams/visibility';
import { ruleOf } from './rows';
import { targetsOf } from './usage';

type Spender = Pick<Budget, 'kind' | 'name' | 'simulated'> & {
  targetIds: string[];
  teamId?: string;
};

/** An admin gets all, and others those that a launch of theirs could draw on. */
export async function listBudgets(context: Context): Promise<Page<Budget>> {
  const { db, actor } = context;
  const rows = canLaunch(actor.role)
    ? await db.guardrail.findMany({ orderBy: { name: 'asc' } })
    : [];
  const now = await databaseNow(db);
  const items: Budget[] = [];
  for (const rule of rows.map(ruleOf)) {
    const amount = rule.limits.monthlyBudget;
    if (amount === undefined) continue;
    for (const { targetIds, teamId, ...spender } of await spendersOf(context, rule)) {
      const { spent, ahead } = await committedSpend(db, { targetIds, teamId }, now);
      items.push({ ...spender, guardrail: rule.name, amount, spent, committed: ahead });
    }
  }
  return { items, nextCursor: null };
}

async function spendersOf(context: Context, rule: Rule): Promise<Spender[]> {
  const targets = await context.db.target.findMany({
    where: {
      removedAt: null,
      ...targetsOpenTo(context),
      ...(rule.targets.length > 0 && { name: { in: rule.targets } }),
    },
    orderBy: { name: 'asc' },
  });
  if (rule.teams.length > 0) return teamSpenders(context, rule, targets);
  return targets.map(({ id, name, simulated }) => ({
    kind: 'target',
    name,
    simulated,
    targetIds: [id],
  }));
}

/** Unless the rule names its targets, a team has the budget once in AWS and once on simulators. */
async function teamSpenders(context: Context, rule: Rule, open: Target[]): Promise<Spender[]> {
  const { db, actor } = context;
  const teams = await db.team.findMany({
    where: { name: { in: rule.teams }, ...(!isAdmin(context) && { id: { in: actor.teamIds } }) },
    orderBy: { name: 'asc' },
  });
  const worlds = [...new Set(open.map(({ simulated }) => simulated))].sort();
  const spenders: Spender[] = [];
  for (const world of rule.targets.length > 0 ? worlds.slice(0, 1) : worlds) {
    const targets = await db.target.findMany({ where: targetsOf(rule, { simulated: world }) });
    const simulated = targets.every((target) => target.simulated);
    const targetIds = targets.map(({ id }) => id);
    for (const { id, name } of teams)
      spenders.push({ kind: 'team', name, simulated, targetIds, teamId: id });
  }
  return spenders;
}
