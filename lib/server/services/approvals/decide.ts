import type { Approval, Decision } from '@/lib/contracts/approvals';
import { isMet, needsOpenTo, withYeses, type Need } from '@/lib/domain/guardrails/approval';
import { requestNotice } from '@/lib/domain/guardrails/notices';
import { approversOf } from '@/lib/domain/guardrails/rule';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { requireDeveloper, type Context } from '../context';
import { takeTurn } from '../guardrails/rows';
import { tell } from '../notifications/tell';
import { approverOf, approversFor, isOwn, requireApproval, type Caller } from './access';
import { approversIn } from './ask';
import { prepare } from './carry-out';
import type { ApprovalRow } from './rows';
import { lockApproval, refuseIfSettled, settle } from './settle';
import { approvalView } from './view';

/** One no ends a request. */
export async function reject(
  context: Context,
  id: string,
  { comment }: Decision,
): Promise<Approval> {
  const { caller, seen } = await toDecide(context, id);
  await context.db.$transaction(async (tx) => {
    const locked = await lockApproval(tx, seen);
    refuseIfSettled(locked.approval);
    await settle(tx, context, locked, 'rejected', comment);
  });
  return approvalView(context, caller, id);
}

/** The request is judged again as things stand, and carried out once every rule has its yes. */
export async function approve(
  context: Context,
  id: string,
  { comment }: Decision,
): Promise<Approval> {
  const { actor } = context;
  const { caller, seen } = await toDecide(context, id);
  const prepared = await prepare(context, seen);
  const isOvertaken = await context.db.$transaction(async (tx) => {
    await takeTurn(tx, { always: prepared.room !== undefined });
    const locked = await lockApproval(tx, seen);
    const { approval, environment } = locked;
    refuseIfSettled(approval);
    const asked = await prepared.judge(tx, environment);
    if (!asked) return true;

    // A rule that has come since gets no yes from someone who was not shown it.
    const given = needsOpenTo(approval.needs, caller).map(({ rule }) => rule);
    const needs = withYeses(asked, approval.needs).map((need) =>
      given.includes(need.rule)
        ? { ...need, approvedBy: { id: actor.id, name: actor.name } }
        : need,
    );
    const approvers = approversIn([...approval.needs, ...needs]);
    await tx.approval.updateMany({
      where: { id },
      data: { needs: needs.length > 0 ? needs : approval.needs, approvers },
    });
    if (!needs.every(isMet)) {
      await awaitOthers(tx, context, approval, needs, comment);
      return;
    }
    await settle(tx, context, locked, 'approved', comment);
    await prepared.run(tx, environment, needs);
  });
  if (isOvertaken)
    throw new Refusal(
      'conflict',
      'What it would run, or for how long, has changed since it was asked for, so it has been asked for anew. Read that request.',
    );
  return approvalView(context, caller, id);
}

async function awaitOthers(
  tx: Tx,
  { actor }: Context,
  approval: ApprovalRow,
  needs: Need[],
  comment?: string,
) {
  const { id, kind, environment, requestedById } = approval;
  const added = needs.filter((need) => !approval.needs.some(({ rule }) => rule === need.rule));
  if (added.length > 0) {
    const requester = await tx.principal.findUniqueOrThrow({ where: { id: requestedById } });
    const whom = approversFor(approversIn(added), [requestedById, environment.ownerId]);
    await tell(tx, whom, requestNotice(approval, requester.name, added), environment.id);
  }
  await announceChange(tx, environment.id);
  await recordAudit(tx, actor, 'approval.approve', environment, {
    approvalId: id,
    kind,
    comment,
    stillNeeds: needs.filter((need) => !isMet(need)).map(({ rule }) => rule),
  });
}

async function toDecide(
  context: Context,
  id: string,
): Promise<{ caller: Caller; seen: ApprovalRow }> {
  const caller = await approverOf(context.db, context);
  const seen = await requireApproval(context.db, context, caller, id);
  requireDeveloper(context, 'decide requests');
  const [lacking = seen.needs[0]] = seen.needs.filter((need) => !isMet(need));
  const remedy = lacking
    ? ` The guardrail ${lacking.rule} needs a yes from ${approversOf(lacking)}.`
    : '';
  if (isOwn(caller, seen))
    throw new Refusal(
      'forbidden',
      `Nobody decides their own request, or that of their service account.${remedy}`,
    );
  if (!caller.mayDecide)
    throw new Refusal('forbidden', `Only a person can decide a request.${remedy}`);
  const isApprover = caller.isAdmin || seen.approvers.some((team) => caller.teams.includes(team));
  if (isApprover) refuseIfSettled(seen);
  if (needsOpenTo(seen.needs, caller).length === 0)
    throw new Refusal('forbidden', `That request is not yours to decide.${remedy}`);
  return { caller, seen };
}
