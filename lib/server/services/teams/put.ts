import type { Team } from '@/lib/contracts/teams';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context, type Saved } from '../context';
import { setMembers } from './members';
import { findTeam, lockTeams, teamInclude, teamView } from './rows';

export async function putTeam(
  context: Context,
  name: string,
  members?: string[],
): Promise<Saved<Team>> {
  requireAdmin(context, 'add or change teams');
  return context.db.$transaction(async (tx) => {
    await lockTeams(tx);
    const present = await findTeam(tx, name);
    const team =
      present ??
      (await tx.team.create({ data: { id: newId('team'), name }, include: teamInclude }));
    if (!present)
      await recordAudit(tx, context.actor, 'team.add', team, { before: null, after: { name } });
    const saved = members ? await setMembers(tx, context, team, members) : team;
    return { created: !present, saved: teamView(context, saved) };
  });
}
