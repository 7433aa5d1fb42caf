import type { Approver } from '@/lib/domain/guardrails/approval';
import { canLaunch } from '@/lib/domain/roles';
import type { Prisma } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { isAdmin, type Context } from '../context';
import { onlyLooks, visibleTo } from '../environments/access';
import { approvalInclude, typed, type ApprovalRow } from './rows';

/** The caller as an approver, and those whose requests count as the caller's own. */
export async function approverOf(tx: Tx, context: Context) {
  const { actor } = context;
  const { kind, memberships, contactFor } = await tx.principal.findUniqueOrThrow({
    where: { id: actor.id },
    select: {
      kind: true,
      memberships: { select: { team: { select: { name: true } } } },
      contactFor: { select: { id: true } },
    },
  });
  return {
    isAdmin: isAdmin(context),
    teams: canLaunch(actor.role) ? memberships.map(({ team }) => team.name) : [],
    /** A service account could stand in for whoever holds its token. */
    mayDecide: kind === 'person' && !onlyLooks(context),
    ownIds: [actor.id, ...contactFor.map(({ id }) => id)],
  };
}

export type Caller = Awaited<ReturnType<typeof approverOf>>;

export function isOwn({ ownIds }: Caller, { requestedById, environment }: ApprovalRow): boolean {
  return ownIds.includes(requestedById) || ownIds.includes(environment.ownerId);
}

/** The people who may say yes for a rule with these approvers. `isOwn` says the same of the caller. */
export function approversFor(teams: string[], interestedIds: string[]): Prisma.PrincipalWhereInput {
  return {
    kind: 'person',
    removedAt: null,
    id: { notIn: interestedIds },
    contactFor: { none: { id: { in: interestedIds } } },
    OR: [
      { role: 'admin' },
      { role: { not: 'viewer' }, memberships: { some: { team: { name: { in: teams } } } } },
    ],
  };
}

/** A request is seen by whoever sees its environment, and by its approvers. */
export function approvalsOpenTo(
  context: Context,
  { isAdmin, teams }: Approver,
): Prisma.ApprovalWhereInput {
  return isAdmin
    ? {}
    : { OR: [{ environment: visibleTo(context) }, { approvers: { hasSome: teams } }] };
}

export async function requireApproval(
  tx: Tx,
  context: Context,
  caller: Caller,
  id: string,
): Promise<ApprovalRow> {
  const row = await tx.approval.findFirst({
    where: { id, ...approvalsOpenTo(context, caller) },
    include: approvalInclude,
  });
  if (!row) throw new Refusal('not_found', `There is no request ${id}.`);
  return typed(row);
}
