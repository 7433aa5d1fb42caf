import type { Inputs } from '@/lib/domain/blueprint/inputs';
import type { Prisma, RehearsalSettings, Target } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { lockBlueprint } from '../blueprints/lock';
import { lockSource } from '../sources/rows';

export type Settings = Omit<RehearsalSettings, 'inputs'> & { inputs: Inputs; target: Target };

export const runInclude = {
  blueprint: { select: { slug: true } },
  version: { select: { id: true, number: true, hash: true, authorId: true } },
} satisfies Prisma.RehearsalInclude;

export type Run = Prisma.RehearsalGetPayload<{ include: typeof runInclude }>;

export async function findSettings(tx: Tx, blueprintId: string): Promise<Settings | undefined> {
  const row = await tx.rehearsalSettings.findUnique({ where: { blueprintId } });
  if (!row) return undefined;
  // A removed target keeps its row.
  const target = await tx.target.findUniqueOrThrow({ where: { id: row.targetId } });
  return { ...row, inputs: row.inputs as Inputs, target };
}

export function notRehearsed(slug: string, code: 'not_found' | 'conflict' = 'not_found'): Refusal {
  return new Refusal(
    code,
    `${slug} is not rehearsed. An admin can set that up on its Rehearsals tab, or with "stacklease rehearsal set ${slug} --target NAME".`,
  );
}

export function readRun(tx: Tx, id: string): Promise<Run> {
  return tx.rehearsal.findUniqueOrThrow({ where: { id }, include: runInclude });
}

export async function requireRun(tx: Tx, slug: string, number: number): Promise<Run> {
  const where = { blueprint: { slug }, number };
  const run = await tx.rehearsal.findFirst({ where, include: runInclude });
  if (!run) throw new Refusal('not_found', `There is no rehearsal ${number} of ${slug}.`);
  return run;
}

/** For what may end a hold, and so writes to the git source. A sync takes the two in this order. */
export async function lockWithSource(tx: Tx, slug: string): Promise<void> {
  const source = await tx.source.findFirst({
    where: { blueprints: { some: { slug } } },
    select: { name: true },
  });
  if (source) await lockSource(tx, source.name);
  await lockBlueprint(tx, slug);
}

/** The audit log files a rehearsal under its blueprint. */
export function subjectOf({ blueprintId, blueprint }: Run) {
  return { id: blueprintId, name: blueprint.slug };
}

export async function heldNumber(tx: Tx, slug: string): Promise<number | undefined> {
  const held = await tx.blueprintVersion.findFirst({
    where: { heldFor: { slug } },
    select: { number: true },
  });
  return held?.number;
}
