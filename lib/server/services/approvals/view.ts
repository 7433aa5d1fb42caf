import type { Approval } from '@/lib/contracts/approvals';
import { needsOpenTo } from '@/lib/domain/guardrails/approval';
import type { Weekday } from '@/lib/domain/typed-time';
import type { Context } from '../context';
import { manageableBy, onlyLooks } from '../environments/access';
import { keptLease } from '../guardrails/askings';
import { approverOf, isOwn, type Caller } from './access';
import { approvalInclude, typed, type ApprovalRow } from './rows';

export async function approvalViews(
  context: Context,
  caller: Caller,
  rows: ApprovalRow[],
): Promise<Approval[]> {
  const { db } = context;
  const people = await db.principal.findMany({
    where: { id: { in: rows.flatMap((row) => [row.requestedById, row.decidedById ?? '']) } },
    select: { id: true, name: true },
  });
  const managed = await db.environment.findMany({
    where: { AND: [{ id: { in: rows.map((row) => row.environmentId) } }, manageableBy(context)] },
    select: { id: true },
  });
  const personOf = (wanted: string) =>
    people.find(({ id }) => id === wanted) ?? { id: wanted, name: '' };
  return rows.map((row) => {
    const { id, kind, status, reason, comment, needs, terms, environment } = row;
    const isPending = status === 'pending';
    const booking = kind === 'launch' ? environment.booking : null;
    return {
      id,
      kind,
      status,
      reason,
      comment,
      needs,
      environment: { id: environment.id, name: environment.name },
      blueprint: terms.blueprint,
      target: environment.target.name,
      simulated: environment.target.simulated,
      requestedBy: personOf(row.requestedById),
      leaseSeconds:
        isPending && terms.setsLease === false ? keptLease(environment).seconds : terms.seconds,
      readyBy: booking?.readyBy.toISOString() ?? null,
      repeat: (booking?.days ?? []) as Weekday[],
      hourly: terms.estimate.hourly,
      unpriced: terms.estimate.unpriced,
      usagePriced: terms.estimate.usagePriced,
      canDecide:
        isPending &&
        caller.mayDecide &&
        !isOwn(caller, row) &&
        needsOpenTo(needs, caller).length > 0,
      canWithdraw:
        isPending && !onlyLooks(context) && managed.some((each) => each.id === environment.id),
      decidedBy: row.decidedById ? personOf(row.decidedById) : null,
      createdAt: row.createdAt.toISOString(),
      decidedAt: row.decidedAt?.toISOString() ?? null,
      lapsesAt: row.lapsesAt.toISOString(),
    };
  });
}

export async function approvalView(
  context: Context,
  caller: Caller,
  id: string,
): Promise<Approval> {
  const row = await context.db.approval.findUniqueOrThrow({
    where: { id },
    include: approvalInclude,
  });
  const [view] = await approvalViews(context, caller, [typed(row)]);
  return view as Approval;
}

/** The latest of each kind. */
export async function approvalsOfEnvironment(
  context: Context,
  environmentId: string,
): Promise<Approval[]> {
  const rows = await context.db.approval.findMany({
    where: { environmentId },
    include: approvalInclude,
    orderBy: { createdAt: 'desc' },
    distinct: 'kind',
  });
  return approvalViews(context, await approverOf(context.db, context), rows.map(typed));
}
