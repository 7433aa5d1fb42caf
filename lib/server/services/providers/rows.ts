import type { Provider } from '@/lib/contracts/sign-in';
import { redirectUriOf } from '@/lib/domain/sign-in/paths';
import type { Prisma } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import type { Runtime } from '../context';

export const providerInclude = {
  mappings: {
    // Removing a team leaves its mappings only their roles.
    where: { OR: [{ role: { not: null } }, { teamId: { not: null } }] },
    include: { team: { select: { name: true } } },
    orderBy: { position: 'asc' },
  },
  _count: { select: { identities: { where: { principal: { removedAt: null } } } } },
} satisfies Prisma.SignInProviderInclude;

export type ProviderRow = Prisma.SignInProviderGetPayload<{ include: typeof providerInclude }>;

export function providerView({ publicUrl }: Runtime, row: ProviderRow): Provider {
  const { id, sealedSecret, _count, mappings, defaultRole, ...settings } = row;
  return {
    ...settings,
    defaultRole: defaultRole as Provider['defaultRole'],
    mappings: mappings.map(({ group, role, team }) => ({
      group,
      ...(role && { role }),
      ...(team && { team: team.name }),
    })),
    redirectUri: redirectUriOf(publicUrl, row.name),
    peopleCount: _count.identities,
  };
}

export function findProvider(tx: Tx, name: string): Promise<ProviderRow | null> {
  return tx.signInProvider.findUnique({ where: { name }, include: providerInclude });
}

export async function requireProvider(tx: Tx, name: string): Promise<ProviderRow> {
  const found = await findProvider(tx, name);
  if (!found) throw new Refusal('not_found', `There is no sign-in provider called ${name}.`);
  return found;
}

export function needsGroups({ groups, organizations, mappings }: ProviderRow): boolean {
  return groups.length + organizations.length + mappings.length > 0;
}
