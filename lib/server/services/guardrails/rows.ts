import type { Guardrail } from '@/lib/contracts/guardrails';
import { allowsOf, type Rule } from '@/lib/domain/guardrails/rule';
import { writeDuration } from '@/lib/domain/typed-time';
import type { Guardrail as Row } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';

export function ruleOf(row: Row): Rule {
  const { id, isShared, ...rule } = row;
  return { ...rule, limits: jsonColumn(row, 'limits') };
}

export function guardrailView({ limits, ...rule }: Rule): Guardrail {
  const { longestLease } = limits;
  return {
    ...rule,
    ...limits,
    longestLease: longestLease === undefined ? undefined : writeDuration(longestLease),
    allows: allowsOf({ ...rule, limits }),
  };
}

/** Whose environment it is, of what, and where. */
export interface Scope {
  ownerId: string;
  target: { name: string };
  blueprint: string;
}

/** The rules that cover an environment, and the teams of its owner. */
export async function rulesFor(tx: Tx, { ownerId, target, blueprint }: Scope) {
  const rows = await tx.guardrail.findMany({
    where: {
      AND: [
        { OR: [{ targets: { isEmpty: true } }, { targets: { has: target.name } }] },
        { OR: [{ blueprints: { isEmpty: true } }, { blueprints: { has: blueprint } }] },
      ],
    },
    orderBy: { name: 'asc' },
  });
  if (rows.length === 0) return { rules: [], teams: [] };
  const teams = await tx.team.findMany({
    where: { members: { some: { principalId: ownerId } } },
    orderBy: { name: 'asc' },
  });
  const rules = rows
    .filter((row) => row.teams.length === 0 || teams.some(({ name }) => row.teams.includes(name)))
    .map(ruleOf);
  return { rules, teams };
}

export function longestLeaseOf(rules: Rule[]): number | null {
  const limits = rules.flatMap(({ limits }) => limits.longestLease ?? []);
  return limits.length > 0 ? Math.min(...limits) : null;
}

/**
 * Where requests compete for a quota, a budget or room at AWS, they are judged one at a time. It
 * comes before any environment's lock, since a launch locks those that it uses.
 */
export async function takeTurn(tx: Tx, { always = false } = {}): Promise<void> {
  await tx.$executeRaw`
    SELECT pg_advisory_xact_lock(hashtextextended('admission', 0))
    WHERE ${always} OR EXISTS (SELECT FROM "Guardrail" WHERE "isShared")`;
}
