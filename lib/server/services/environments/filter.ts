import type { EnvironmentFilter } from '@/lib/contracts/environments';
import type { Prisma } from '@/lib/generated/prisma/client';
import type { Context } from '../context';
import { visibleTo } from './access';

type Where = Prisma.EnvironmentWhereInput;

/** The visible environments that meet every part of a filter. */
export async function matchingFilter(context: Context, filter: EnvironmentFilter): Promise<Where> {
  const { status, owner, blueprint, tag, target, olderThan, overdue, outdated, search } = filter;
  const ofVersion = (version: Prisma.BlueprintVersionWhereInput) => ({
    desiredRevision: { version },
  });
  const parts: (Where | '' | 0 | false | undefined)[] = [
    visibleTo(context),
    { status: status ?? { not: 'deleted' } },
    owner && { owner: owner === 'me' ? { id: context.actor.id } : { handle: owner } },
    blueprint && ofVersion({ blueprint: { slug: blueprint } }),
    tag && ofVersion({ tags: { has: tag } }),
    target && { target: { name: target } },
    olderThan && { createdAt: { lt: new Date(Date.now() - olderThan * 1000) } },
    overdue && overdueAt(new Date()),
    outdated &&
      ofVersion({
        publishedAt: { not: null },
        currentFor: null,
        blueprint: { currentVersionId: { not: null } },
      }),
    search && (await matchingWords(context, search)),
  ];
  return { AND: parts.flatMap((part) => part || []) };
}

/** `leaseView` says the same of one row. */
export function overdueAt(now: Date): Where {
  return {
    status: { notIn: ['deleting', 'deleted'] },
    OR: [{ inGrace: true }, { expiresAt: { lte: now } }],
  };
}

async function matchingWords({ db }: Context, search: string): Promise<Where> {
  // Prisma passes the text on to LIKE, where these three mean something.
  const contains = search.toLowerCase().replace(/[\\%_]/g, '\\$&');
  const ofBlueprint = { blueprint: { slug: { contains } } };
  // Most searches name no blueprint, and then no environment has to be joined to its own.
  const namesBlueprint = await db.blueprintVersion.findFirst({
    where: ofBlueprint,
    select: { id: true },
  });
  return {
    OR: [
      { name: { contains } },
      ...(search.startsWith('env_') ? [{ id: { startsWith: contains } }] : []),
      ...(namesBlueprint ? [{ desiredRevision: { version: ofBlueprint } }] : []),
    ],
  };
}
