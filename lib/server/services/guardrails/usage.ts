import type { Request, Usage, Use } from '@/lib/domain/guardrails/judge';
import type { Rule } from '@/lib/domain/guardrails/rule';
import { HOUR } from '@/lib/domain/typed-time';
import type { Prisma, Target, Team } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow } from '@/lib/server/db/clock';
import { committedSpend } from '../cost/committed';

export interface Holder {
  /** Absent for one that does not exist yet. */
  environmentId?: string;
  ownerId: string;
  target: Target;
  /** Those of the owner. */
  teams: Team[];
}

/** What waits holds its place. What is on its way out has given it up, unless its booking repeats. */
const HOLDING: Prisma.EnvironmentWhereInput[] = [
  { status: { notIn: ['deleting', 'deleted'] } },
  { status: 'deleting', booking: { days: { isEmpty: false } } },
];

const inTeams = (names: string[]) => ({
  owner: { memberships: { some: { team: { name: { in: names } } } } },
});

/** Simulated environments use up no real quota or budget, nor the other way round. */
export function targetsOf(
  { targets }: Rule,
  { simulated }: Pick<Target, 'simulated'>,
): Prisma.TargetWhereInput {
  return targets.length > 0 ? { name: { in: targets } } : { simulated };
}

function teamsOf(rule: Rule, { teams }: Holder): Team[] {
  return teams.filter(({ name }) => rule.teams.length === 0 || rule.teams.includes(name));
}

/** How many other environments each of a rule's quotas has to hold. */
export async function countsFor(tx: Tx, rule: Rule, holder: Holder): Promise<Usage> {
  const { environmentId, ownerId, target } = holder;
  const { maxPerPerson, maxPerTeam, maxPerTarget } = rule.limits;
  const covered: Prisma.EnvironmentWhereInput = {
    id: { not: environmentId },
    OR: HOLDING,
    owner: { kind: { not: 'system' } },
    target: targetsOf(rule, target),
    ...(rule.blueprints.length > 0 && {
      desiredRevision: { version: { blueprint: { slug: { in: rule.blueprints } } } },
    }),
  };
  const use = async (name: string, where: Prisma.EnvironmentWhereInput): Promise<Use> => ({
    holder: name,
    used: await tx.environment.count({ where: { AND: [covered, where] } }),
    adds: 1,
  });

  const usage: Usage = {};
  if (maxPerPerson !== undefined) {
    const owner = await tx.principal.findUniqueOrThrow({ where: { id: ownerId } });
    usage.maxPerPerson = [await use(owner.name, { ownerId })];
  }
  if (maxPerTeam !== undefined) {
    usage.maxPerTeam = [];
    for (const { name } of teamsOf(rule, holder))
      usage.maxPerTeam.push(await use(`the team ${name}`, inTeams([name])));
  }
  if (maxPerTarget !== undefined) {
    const whose = rule.teams.length > 0 && inTeams(rule.teams);
    usage.maxPerTarget = [await use(target.name, { targetId: target.id, ...whose })];
  }
  return usage;
}

/** What this month has cost and will cost without the request, and what that adds to it. */
export async function budgetsFor(
  tx: Tx,
  rule: Rule,
  holder: Holder,
  request: Request,
): Promise<Use[]> {
  const { environmentId: exceptEnvironmentId, target } = holder;
  const now = await databaseNow(tx);
  const monthLeft = (Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + 1) - Number(now)) / 1000;
  const adds = (request.hourly * Math.min(request.seconds ?? Infinity, monthLeft)) / HOUR;
  const use = async (name: string, targets: { id: string }[], teamId?: string): Promise<Use> => {
    const targetIds = targets.map(({ id }) => id);
    const { spent, ahead } = await committedSpend(
      tx,
      { targetIds, teamId, exceptEnvironmentId },
      now,
    );
    return { holder: name, used: spent + ahead, adds };
  };

  if (rule.teams.length === 0) return [await use(target.name, [target])];
  const targets = await tx.target.findMany({
    where: targetsOf(rule, target),
    select: { id: true },
  });
  const uses = [];
  for (const { id, name } of teamsOf(rule, holder))
    uses.push(await use(`the team ${name}`, targets, id));
  return uses;
}
