import type { Team } from '@/lib/contracts/teams';
import type { Prisma } from '@/lib/generated/prisma/client';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import { isAdmin, type Context } from '../context';

export const teamInclude = {
  members: {
    select: {
      principal: { select: { id: true, name: true, handle: true } },
      provider: { select: { name: true } },
    },
  },
  blueprints: { select: { blueprint: { select: { slug: true } } } },
  targets: {
    where: { target: { removedAt: null } },
    select: { target: { select: { name: true } } },
  },
} satisfies Prisma.TeamInclude;

export type TeamRow = Prisma.TeamGetPayload<{ include: typeof teamInclude }>;

/** Anyone may know a team's name, so as to share with it. */
export function teamView(context: Context, { name, members, blueprints, targets }: TeamRow): Team {
  const isInsider =
    isAdmin(context) || members.some(({ principal }) => principal.id === context.actor.id);
  return {
    name,
    memberCount: members.length,
    ...(isInsider && {
      members: members
        .map(({ principal, provider }) => ({ ...principal, provider: provider?.name }))
        .sort((one, other) => one.handle.localeCompare(other.handle)),
      blueprints: blueprints.map(({ blueprint }) => blueprint.slug).sort(),
      targets: targets.map(({ target }) => target.name).sort(),
    }),
  };
}

export function handlesIn({ members }: TeamRow): string[] {
  return members.map(({ principal }) => principal.handle).sort();
}

/** The teams that a request's field names. */
export async function requireTeams(tx: Tx, field: string, names: string[]) {
  const teams = await tx.team.findMany({ where: { name: { in: names } } });
  const unknown = names.find((name) => !teams.some((team) => team.name === name));
  if (unknown !== undefined) throw invalidField(field, 'unknown_team', noSuchTeam(unknown));
  return teams;
}

/** Teams change seldom, so all changes to them and to their limits take turns. */
export function lockTeams(tx: Tx): Promise<void> {
  return lockKey(tx, 'teams');
}

export function findTeam(tx: Tx, name: string): Promise<TeamRow | null> {
  return tx.team.findUnique({ where: { name }, include: teamInclude });
}

export async function requireTeam(tx: Tx, name: string): Promise<TeamRow> {
  const team = await findTeam(tx, name);
  if (!team) throw new Refusal('not_found', noSuchTeam(name));
  return team;
}

export function noSuchTeam(name: string): string {
  return `There is no team called ${name}. An admin can add one.`;
}
