import type { ShareLevel } from '@/lib/contracts/sharing';
import { handedNotice, sharedNotice } from '@/lib/domain/notices/sharing';
import type { Prisma } from '@/lib/generated/prisma/client';
import type { Actor } from '@/lib/server/core/actor';
import type { Tx } from '@/lib/server/db/client';
import { tell } from './tell';

type Owned = { id: string; name: string; ownerId: string };

/** Neither whoever shares it nor its owner needs telling. */
export async function tellOfShare(
  tx: Tx,
  actor: Actor,
  environment: Owned,
  { principalId, teamId, level }: { principalId?: string; teamId?: string; level: ShareLevel },
): Promise<void> {
  const team = teamId ? await tx.team.findUniqueOrThrow({ where: { id: teamId } }) : undefined;
  const whom: Prisma.PrincipalWhereInput = {
    ...(team ? { memberships: { some: { teamId } } } : { id: principalId }),
    NOT: { id: { in: [actor.id, environment.ownerId] } },
  };
  const wording = sharedNotice(environment, { by: actor.name, team: team?.name, level });
  await tell(tx, whom, wording, environment.id);
}

/** Tells the new owner and, of a service account, the contact who will get its warnings. */
export async function tellOfHandOver(
  tx: Tx,
  actor: Actor,
  environment: Owned,
  formerId: string,
): Promise<void> {
  const former = await tx.principal.findUniqueOrThrow({ where: { id: formerId } });
  const heir = { id: environment.ownerId };
  const whom = { OR: [heir, { contactFor: { some: heir } }], NOT: { id: actor.id } };
  await tell(tx, whom, handedNotice(environment, actor.name, former.name), environment.id);
}
