import type { Principal } from '@/lib/contracts/principals';
import type { Prisma } from '@/lib/generated/prisma/client';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { shareKey } from '@/lib/server/db/locks';
import { teamNames, withTeamNames } from '../teams/visibility';

/** People and service accounts that can be named in a request. */
export const ACTIVE = {
  kind: { not: 'system' },
  removedAt: null,
} satisfies Prisma.PrincipalWhereInput;

export const principalInclude = {
  contact: { select: { handle: true } },
  memberships: { select: { teamId: true, ...withTeamNames.select } },
  identities: { select: { provider: { select: { name: true } } } },
  roleProvider: { select: { name: true } },
  _count: { select: { tokens: true } },
} satisfies Prisma.PrincipalInclude;

export type PrincipalRow = Prisma.PrincipalGetPayload<{ include: typeof principalInclude }>;

export function principalView(row: PrincipalRow): Principal {
  const person = row.kind === 'person';
  return {
    id: row.id,
    name: row.name,
    kind: person ? 'person' : 'service_account',
    role: row.role,
    email: person ? row.handle : null,
    contact: row.contact?.handle ?? null,
    teams: teamNames(row.memberships),
    identities: [...new Set(row.identities.map(({ provider }) => provider.name))].sort(),
    roleFrom: row.roleProvider?.name ?? null,
    addressConfirmed: row.addressConfirmed,
    tokenCount: row._count.tokens,
    createdAt: row.createdAt.toISOString(),
  };
}

/** What the audit log shows of one, before and after a change. */
export function principalState(row: PrincipalRow) {
  const { name, role, contact, teams, addressConfirmed } = principalView(row);
  return { name, role, teams, ...(row.kind === 'person' ? { addressConfirmed } : { contact }) };
}

export function findPrincipal(tx: Tx, kind: Principal['kind'], handle: string) {
  return tx.principal.findUnique({
    where: { kind_handle: { kind, handle }, removedAt: null },
    include: principalInclude,
  });
}

export async function requirePrincipal(tx: Tx, kind: Principal['kind'], handle: string) {
  const found = await findPrincipal(tx, kind, handle);
  if (found) return found;
  const what = kind === 'person' ? 'person with the address' : 'service account called';
  throw new Refusal('not_found', `There is no ${what} ${handle}.`);
}

/** The person or service account that a request's field names. */
export async function requireHandle(tx: Tx, field: string, handle: string) {
  const found = await tx.principal.findFirst({ where: { ...ACTIVE, handle } });
  if (!found) throw unknownHandle(field, handle);
  refuseUnconfirmed(field, found);
  return found;
}

/** Whoever gives something to an address means its true holder. */
export function refuseUnconfirmed(
  field: string,
  { handle, addressConfirmed }: { handle: string; addressConfirmed: boolean },
) {
  if (addressConfirmed) return;
  const message = `Someone has joined as ${handle} by typing it in, and may not be who it names. An admin must first confirm that address on the Access page.`;
  throw invalidField(field, 'address_unconfirmed', message);
}

export function unknownHandle(field: string, handle: string): Refusal {
  const code = field === 'owner' ? 'unknown_owner' : 'unknown_principal';
  return invalidField(
    field,
    code,
    `There is no person or service account ${handle}. An admin can add one.`,
  );
}

/** A removal takes this lock, and whatever gives someone an environment shares it. */
export const REMOVAL_LOCK = 'removal';

/** Comes first in a transaction, so that no environment is left with someone who is being removed. */
export async function keepFromRemoval(
  tx: Tx,
  { id, name }: { id: string; name: string },
): Promise<void> {
  await shareKey(tx, REMOVAL_LOCK);
  if ((await tx.principal.count({ where: { id, removedAt: null } })) === 0)
    throw new Refusal('conflict', `${name} has just been removed.`);
}
