import { isDeepStrictEqual } from 'node:util';
import { highestOf, isAmong, standingAfter } from '@/lib/domain/sign-in/rules';
import { recordAudit } from '@/lib/server/db/audit';
import { announceAccessChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { principalState, requirePrincipal, type PrincipalRow } from '../principals/view';
import { requireProvider } from '../providers/rows';
import { lockTeams } from '../teams/rows';

/**
 * Gives a person the role and the teams of their groups, and takes back what this provider gave
 * before. The first admin is linked to no provider, so this always leaves an admin.
 */
export async function followGroups(
  tx: Tx,
  { actor }: Context,
  providerName: string,
  person: PrincipalRow,
  groups: string[] | 'lapsed',
): Promise<void> {
  await lockTeams(tx);
  // Read under the lock, so that no mapping names a team that is gone.
  const provider = await requireProvider(tx, providerName);
  const mappings = provider.mappings.filter(
    ({ group }) => groups !== 'lapsed' && isAmong(group, groups),
  );
  const defaultRole = groups === 'lapsed' ? 'viewer' : provider.defaultRole;
  const teamIds = mappings.flatMap(({ teamId }) => teamId ?? []);
  const own = { principalId: person.id, providerId: provider.id };
  await tx.membership.deleteMany({ where: { ...own, teamId: { notIn: teamIds } } });
  await tx.membership.createMany({
    data: teamIds.map((teamId) => ({ ...own, teamId })),
    skipDuplicates: true,
  });
  await tx.principal.updateMany({
    where: { id: person.id },
    data: standingAfter(
      person,
      { id: provider.id, defaultRole },
      highestOf(mappings.map(({ role }) => role)),
    ),
  });

  const before = principalState(person);
  const after = principalState(await requirePrincipal(tx, 'person', person.handle));
  if (isDeepStrictEqual(before, after)) return;
  await recordAudit(tx, actor, 'person.change', person, {
    handle: person.handle,
    provider: provider.name,
    before,
    after,
  });
  await announceAccessChange(tx);
}
