import type { Access } from '@/lib/contracts/sharing';
import { isEnvironmentId } from '@/lib/domain/names';
import { canLaunch } from '@/lib/domain/roles';
import type { Prisma } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { isAdmin, requireDeveloper, type Context } from '../context';
import { inTeamsOf } from '../teams/visibility';

/** The one rule for who sees which environments. */
export function visibleTo(context: Context): Prisma.EnvironmentWhereInput {
  return isAdmin(context) ? {} : ownedOrShared(context, sharesWith(context));
}

/** Those of them that the caller may change. `accessOf` says the same of one row. */
export function manageableBy(context: Context): Prisma.EnvironmentWhereInput {
  if (!canLaunch(context.actor.role)) return { id: { in: [] } };
  return isAdmin(context)
    ? {}
    : ownedOrShared(context, { ...sharesWith(context), level: 'manage' });
}

/** Under `AND`, so that it can be spread beside a condition that has an `OR` of its own. */
function ownedOrShared({ actor }: Context, some: Prisma.ShareWhereInput) {
  return { AND: { OR: [{ ownerId: actor.id }, { shares: { some } }] } };
}

function sharesWith(context: Context): Prisma.ShareWhereInput {
  return { OR: [{ principalId: context.actor.id }, inTeamsOf(context)] };
}

interface Owned {
  id: string;
  name: string;
  ownerId: string;
}

/** The ids of those among them that are shared with the caller to manage. */
export async function sharedToManage(
  tx: Tx,
  context: Context,
  environments: Owned[],
): Promise<Set<string>> {
  const others = environments.filter(({ ownerId }) => ownerId !== context.actor.id);
  if (others.length === 0) return new Set();
  const shares = await tx.share.findMany({
    where: {
      ...sharesWith(context),
      level: 'manage',
      environmentId: { in: others.map(({ id }) => id) },
    },
    select: { environmentId: true },
  });
  return new Set(shares.map(({ environmentId }) => environmentId));
}

export function onlyLooks({ actor }: Context): boolean {
  return !canLaunch(actor.role) || actor.token?.scope === 'read';
}

/** Gives what the caller may do with each of some visible environments. */
export async function accessOf(
  tx: Tx,
  context: Context,
  environments: Owned[],
): Promise<(environment: Owned) => Access> {
  if (onlyLooks(context)) return () => 'view';
  if (isAdmin(context)) return () => 'full';
  const managed = await sharedToManage(tx, context, environments);
  return ({ id, ownerId }) =>
    ownerId === context.actor.id ? 'full' : managed.has(id) ? 'manage' : 'view';
}

/** Refuses a change to an environment that the caller can see, and so may be told why. */
export async function requireAccess(
  tx: Tx,
  context: Context,
  environment: Owned,
  needed: Exclude<Access, 'view'>,
): Promise<void> {
  const access = (await accessOf(tx, context, [environment]))(environment);
  if (access === 'full' || access === needed) return;
  const { name, ownerId } = environment;
  requireDeveloper(context, `change ${name}`);
  const owner = await tx.principal.findUniqueOrThrow({ where: { id: ownerId } });
  throw new Refusal(
    'forbidden',
    needed === 'full'
      ? `Only its owner, ${owner.name}, or an admin can share ${name} or hand it over.`
      : `You may only view ${name}. Its owner, ${owner.name}, or an admin can share it with you to manage.`,
  );
}

/** An id finds any visible environment; a name, only the caller's own undeleted one. */
export function matchingRef(context: Context, ref: string): Prisma.EnvironmentWhereInput {
  return isEnvironmentId(ref)
    ? { id: ref, ...visibleTo(context) }
    : { name: ref, ownerId: context.actor.id, status: { not: 'deleted' } };
}

/** Someone else's environment gets this too, so that the answer does not give it away. */
export function noSuchEnvironment(ref: string): Refusal {
  const message = isEnvironmentId(ref)
    ? `There is no environment ${ref}.`
    : `You have no environment called ${ref}.`;
  return new Refusal('not_found', message);
}

/** The same, with the way to one of that name that is shared with the caller, or is deleted. */
export async function notFound(tx: Tx, context: Context, ref: string): Promise<Refusal> {
  const { actor } = context;
  const refusal = noSuchEnvironment(ref);
  const seen = await tx.environment.findFirst({
    where: { AND: [{ name: ref, status: { not: 'deleted' } }, visibleTo(context)] },
    select: { id: true, owner: { select: { name: true } } },
  });
  if (seen)
    return new Refusal(
      'not_found',
      `${refusal.message} That of ${seen.owner.name} has the id ${seen.id}.`,
    );
  const deleted = await tx.environment.findFirst({
    where: { name: ref, ownerId: actor.id },
    select: { id: true },
    orderBy: { createdAt: 'desc' },
  });
  return deleted
    ? new Refusal(
        'not_found',
        `${refusal.message} The one that was deleted has the id ${deleted.id}.`,
      )
    : refusal;
}

async function requireVisible(tx: Tx, context: Context, ref: string): Promise<Owned> {
  const found = await tx.environment.findFirst({
    where: matchingRef(context, ref),
    select: { id: true, name: true, ownerId: true },
  });
  if (!found) throw await notFound(tx, context, ref);
  return found;
}

/** For a verb that only reads. */
export async function environmentIdOf(tx: Tx, context: Context, ref: string): Promise<string> {
  return (await requireVisible(tx, context, ref)).id;
}

export async function manageableIdOf(tx: Tx, context: Context, ref: string): Promise<string> {
  const environment = await requireVisible(tx, context, ref);
  await requireAccess(tx, context, environment, 'manage');
  return environment.id;
}
