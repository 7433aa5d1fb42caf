import type { Token } from '@/lib/contracts/tokens';
import type { Prisma } from '@/lib/generated/prisma/client';
import { isAdmin, type Context } from '../context';

export const tokenInclude = {
  principal: { select: { id: true, name: true } },
} satisfies Prisma.ApiTokenInclude;

export function tokensVisibleTo(context: Context): Prisma.ApiTokenWhereInput {
  return isAdmin(context) ? {} : { principalId: context.actor.id };
}

export type TokenRow = Prisma.ApiTokenGetPayload<{ include: typeof tokenInclude }>;

/** What the audit log shows of one. */
export function tokenState({ name, scope, expiresAt }: TokenRow) {
  return { name, scope, expiresAt: expiresAt?.toISOString() ?? null };
}

export function tokenView(row: TokenRow): Token {
  const { id, name, scope, principal, createdAt, expiresAt, lastUsedAt } = row;
  return {
    id,
    name,
    owner: principal,
    scope,
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    expired: expiresAt !== null && expiresAt <= new Date(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  };
}
