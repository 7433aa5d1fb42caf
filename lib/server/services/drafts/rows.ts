import type { Draft } from '@/lib/contracts/drafts';
import type { Prisma } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { lockBlueprint } from '../blueprints/lock';

export const withEditor = {
  updatedBy: { select: { id: true, name: true } },
} satisfies Prisma.DraftInclude;

export const draftSummary = { omit: { files: true }, include: withEditor } as const;

type DraftRow = Prisma.DraftGetPayload<typeof draftSummary>;

export function draftView({ slug, revision, basedOn, updatedBy, updatedAt }: DraftRow): Draft {
  return { slug, revision, basedOn, updatedBy, updatedAt: updatedAt.toISOString() };
}

export function draftSubject(slug: string) {
  return { id: `draft:${slug}`, name: slug };
}

export function noSuchDraft(slug: string): Refusal {
  return new Refusal('not_found', `There is no draft of ${slug}.`);
}

/** Gives the draft, or null, once it is sure that the caller has seen its latest save. */
export async function lockDraft(tx: Tx, slug: string, seen: string | null) {
  await lockBlueprint(tx, slug);
  const draft = await tx.draft.findUnique({ where: { slug }, ...draftSummary });
  if ((draft?.revision ?? null) !== seen) throw staleDraft(slug, draft);
  return draft;
}

export function staleDraft(slug: string, present: Pick<Draft, 'updatedBy'> | null): Refusal {
  return new Refusal(
    'conflict',
    present
      ? `${present.updatedBy.name} has saved the draft of ${slug} since you read it. Read it again first.`
      : `There is no draft of ${slug} any more: it has been published or discarded.`,
  );
}
