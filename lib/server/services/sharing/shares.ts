import type { Page } from '@/lib/contracts/common';
import { TEAM_PREFIX, type Share, type ShareLevel } from '@/lib/contracts/sharing';
import { invalidField } from '@/lib/server/core/errors';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { announceAccessChange, announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { environmentIdOf, requireAccess } from '../environments/access';
import { lockAndRead } from '../environments/locked';
import { tellOfShare } from '../notifications/tell-shared';
import { requireHandle } from '../principals/view';
import { noSuchTeam } from '../teams/rows';

export async function listShares(context: Context, ref: string): Promise<Page<Share>> {
  const rows = await context.db.share.findMany({
    where: { environmentId: await environmentIdOf(context.db, context, ref) },
    include: { principal: true, team: true },
    orderBy: [{ team: { name: 'asc' } }, { principal: { handle: 'asc' } }],
  });
  const items = rows.flatMap(({ principal, team, level }): Share[] => {
    if (team) return [{ who: TEAM_PREFIX + team.name, kind: 'team', name: team.name, level }];
    if (!principal || principal.kind === 'system') return [];
    return [{ who: principal.handle, kind: principal.kind, name: principal.name, level }];
  });
  return { items, nextCursor: null };
}

/** A level of null takes the share away. Asking again changes nothing. */
export async function setShare(
  context: Context,
  ref: string,
  who: string,
  level: ShareLevel | null,
): Promise<Page<Share>> {
  const environmentId = await environmentIdOf(context.db, context, ref);
  await context.db.$transaction(async (tx) => {
    const environment = await lockAndRead(tx, environmentId);
    await requireAccess(tx, context, environment, 'full');
    const where = { environmentId, ...(await granteeOf(tx, who)) };
    if (level && where.principalId === environment.ownerId)
      throw invalidField('who', 'is_owner', `${who} owns ${environment.name} already.`);
    const before = (await tx.share.findFirst({ where }))?.level ?? null;
    if (before === level) return;
    await tx.share.deleteMany({ where });
    if (level) await tx.share.createMany({ data: { id: newId('shr'), ...where, level } });
    await recordAudit(
      tx,
      context.actor,
      level ? 'environment.share' : 'environment.unshare',
      environment,
      { who, before, after: level },
    );
    if (level && environment.status !== 'deleted')
      await tellOfShare(tx, context.actor, environment, { ...where, level });
    await announceChange(tx, environmentId);
    await announceAccessChange(tx);
  });
  return listShares(context, environmentId);
}

async function granteeOf(tx: Tx, who: string): Promise<{ principalId?: string; teamId?: string }> {
  if (await isOnlyATeam(tx, who))
    throw invalidField(
      'who',
      'unknown_principal',
      `${who} is a team, so write ${TEAM_PREFIX}${who}.`,
      TEAM_PREFIX + who,
    );
  // A person's address could begin like a team's.
  if (!who.startsWith(TEAM_PREFIX) || who.includes('@'))
    return { principalId: (await requireHandle(tx, 'who', who)).id };
  const name = who.slice(TEAM_PREFIX.length);
  const team = await tx.team.findUnique({ where: { name } });
  if (!team) throw invalidField('who', 'unknown_team', noSuchTeam(name));
  return { teamId: team.id };
}

async function isOnlyATeam(tx: Tx, name: string): Promise<boolean> {
  return (
    (await tx.team.count({ where: { name } })) > 0 &&
    (await tx.principal.count({ where: { handle: name, removedAt: null } })) === 0
  );
}
