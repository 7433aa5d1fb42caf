import type { Team } from '@/lib/contracts/teams';
import { recordAudit } from '@/lib/server/db/audit';
import { announceAccessChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { requireAdmin, type Context } from '../context';
import { ACTIVE, refuseUnconfirmed, unknownHandle } from '../principals/view';
import { handlesIn, lockTeams, requireTeam, teamView, type TeamRow } from './rows';

export function addMember(context: Context, name: string, handle: string): Promise<Team> {
  return changeMembers(context, name, (handles) => [...handles, handle]);
}

export function removeMember(context: Context, name: string, handle: string): Promise<Team> {
  return changeMembers(context, name, (handles) => handles.filter((each) => each !== handle));
}

async function changeMembers(
  context: Context,
  name: string,
  change: (handles: string[]) => string[],
): Promise<Team> {
  requireAdmin(context, "change a team's members");
  return context.db.$transaction(async (tx) => {
    await lockTeams(tx);
    const team = await requireTeam(tx, name);
    const handles = change(handlesIn(team));
    return teamView(context, await setMembers(tx, context, team, handles));
  });
}

/** Needs `lockTeams`. */
export async function setMembers(
  tx: Tx,
  { actor }: Context,
  team: TeamRow,
  handles: string[],
): Promise<TeamRow> {
  const teamId = team.id;
  const present = team.members.map(({ principal }) => principal);
  const newcomers = handles.filter((handle) => !present.some((each) => each.handle === handle));
  const added = await tx.principal.findMany({ where: { ...ACTIVE, handle: { in: newcomers } } });
  for (const each of added) refuseUnconfirmed('members', each);
  const unknown = newcomers.find((handle) => !added.some((each) => each.handle === handle));
  if (unknown !== undefined) throw unknownHandle('members', unknown);
  const removed = present.filter(({ handle }) => !handles.includes(handle));
  if (added.length + removed.length === 0) return team;

  await tx.membership.deleteMany({
    where: { teamId, principalId: { in: removed.map(({ id }) => id) } },
  });
  await tx.membership.createMany({ data: added.map(({ id }) => ({ teamId, principalId: id })) });
  const changed = await requireTeam(tx, team.name);
  await recordAudit(tx, actor, 'team.change', team, {
    added: added.map(({ handle }) => handle),
    removed: removed.map(({ handle }) => handle),
    before: { members: handlesIn(team) },
    after: { members: handlesIn(changed) },
  });
  await announceAccessChange(tx);
  return changed;
}
