import type { Team } from '@/lib/contracts/teams';
import { fewOf } from '@/lib/domain/collections';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceAccessChange } from '@/lib/server/db/changes';
import { requireAdmin, type Context } from '../context';
import { handlesIn, lockTeams, requireTeam, teamView } from './rows';

/** What was shared with the team no longer is. */
export async function removeTeam(context: Context, name: string): Promise<Team> {
  requireAdmin(context, 'remove teams');
  return context.db.$transaction(async (tx) => {
    await lockTeams(tx);
    const team = await requireTeam(tx, name);
    const limited = [
      ...team.blueprints.map(({ blueprint }) => `the blueprint ${blueprint.slug}`),
      ...team.targets.map(({ target }) => `the target ${target.name}`),
    ];
    // Without its last team, a blueprint or a target would be open to everyone.
    if (limited.length > 0)
      throw new Refusal(
        'conflict',
        `A team stays while anything is limited to it. An admin must first take ${name} off ${fewOf(limited, 'conjunction')}.`,
      );
    await tx.targetTeam.deleteMany({ where: { teamId: team.id } });
    await tx.team.deleteMany({ where: { id: team.id } });
    const members = handlesIn(team);
    await recordAudit(tx, context.actor, 'team.remove', team, {
      members,
      before: { name, members },
      after: null,
    });
    await announceAccessChange(tx);
    return teamView(context, team);
  });
}
