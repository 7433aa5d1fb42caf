import { isDeepStrictEqual } from 'node:util';
import type { TeamLimit } from '@/lib/contracts/teams';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceAccessChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { noSuchVersion } from '../blueprints/versions';
import { requireAdmin, requireCurator, type Context } from '../context';
import { noSuchTarget } from '../targets/refusals';
import { lockTeams, requireTeams } from './rows';
import { teamNames, withTeamNames } from './visibility';

interface Limited {
  id: string;
  name: string;
  teams: { team: { name: string } }[];
  replace(teamIds: string[]): Promise<unknown>;
}

export async function limitBlueprint(
  context: Context,
  slug: string,
  limit: TeamLimit,
): Promise<TeamLimit> {
  requireCurator(context, 'limit a blueprint to teams');
  return setLimit(context, 'blueprint.limit', limit, async (tx) => {
    const found = await tx.blueprint.findUnique({
      where: { slug, adopted: false },
      select: { id: true, teams: withTeamNames },
    });
    if (!found) throw new Refusal('not_found', noSuchVersion(slug, undefined));
    const blueprintId = found.id;
    return {
      ...found,
      name: slug,
      async replace(teamIds) {
        await tx.blueprintTeam.deleteMany({ where: { blueprintId } });
        await tx.blueprintTeam.createMany({
          data: teamIds.map((teamId) => ({ blueprintId, teamId })),
        });
      },
    };
  });
}

export async function limitTarget(
  context: Context,
  name: string,
  limit: TeamLimit,
): Promise<TeamLimit> {
  requireAdmin(context, 'limit a target to teams');
  return setLimit(context, 'target.limit', limit, async (tx) => {
    const found = await tx.target.findFirst({
      where: { name, removedAt: null },
      select: { id: true, name: true, teams: withTeamNames },
    });
    if (!found) throw noSuchTarget(name);
    const targetId = found.id;
    return {
      ...found,
      async replace(teamIds) {
        await tx.targetTeam.deleteMany({ where: { targetId } });
        await tx.targetTeam.createMany({ data: teamIds.map((teamId) => ({ targetId, teamId })) });
      },
    };
  });
}

function setLimit(
  { db, actor }: Context,
  action: string,
  { teams: names }: TeamLimit,
  find: (tx: Tx) => Promise<Limited>,
): Promise<TeamLimit> {
  return db.$transaction(async (tx) => {
    await lockTeams(tx);
    const limited = await find(tx);
    const teams = await requireTeams(tx, 'teams', names);
    const before = teamNames(limited.teams);
    const after = teams.map(({ name }) => name).sort();
    if (!isDeepStrictEqual(before, after)) {
      await limited.replace(teams.map(({ id }) => id));
      await recordAudit(tx, actor, action, limited, {
        before: { teams: before },
        after: { teams: after },
      });
      await announceAccessChange(tx);
    }
    return { teams: after };
  });
}
