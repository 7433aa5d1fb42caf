import type { Page } from '@/lib/contracts/common';
import type { Guardrail } from '@/lib/contracts/guardrails';
import type { Tx } from '@/lib/server/db/client';
import { requireAdmin, type Context } from '../context';
import { guardrailView, ruleOf } from './rows';

/** All that a guardrail can name. */
export async function coverableNames({ db }: { db: Tx }) {
  const byName = { select: { name: true }, orderBy: { name: 'asc' } } as const;
  const targets = await db.target.findMany({ ...byName, where: { removedAt: null } });
  const teams = await db.team.findMany(byName);
  const blueprints = await db.blueprint.findMany({
    where: { adopted: false },
    select: { slug: true },
    orderBy: { slug: 'asc' },
  });
  return {
    targets: targets.map(({ name }) => name),
    teams: teams.map(({ name }) => name),
    blueprints: blueprints.map(({ slug }) => slug),
  };
}

export async function listGuardrails(context: Context): Promise<Page<Guardrail>> {
  requireAdmin(context, 'list guardrails');
  const rows = await context.db.guardrail.findMany({ orderBy: { name: 'asc' } });
  return { items: rows.map(ruleOf).map(guardrailView), nextCursor: null };
}
