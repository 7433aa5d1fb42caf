import type { Estimate } from '@/lib/contracts/cost';
import type { Need } from '@/lib/domain/guardrails/approval';
import type { AskedInput } from '@/lib/domain/guardrails/differences';
import type { Approval, ApprovalKind, Prisma } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import type { LaunchOptions } from '../environments/launch';

/** What is asked besides the revision. */
export type Terms = {
  /** How long it would run. Null is for ever. */
  seconds: number | null;
  /** False where the lease stays as it is. */
  setsLease?: boolean;
  options?: Pick<LaunchOptions, 'rollback' | 'simulateFailure' | 'simulateStall'>;
  /** Whether an update may replace and remove whatever it has to. */
  allowsAny?: boolean;
};

/** What the approver is shown, which outlives the revision. */
export type Quoted = Terms & {
  blueprint: { slug: string; version: number; hash: string };
  estimate: Estimate;
  inputs?: AskedInput[];
};

export function typed<Row extends Approval>({ terms, needs, ...row }: Row) {
  return { ...row, terms: terms as Quoted, needs: needs as Need[] };
}

export async function findPending(tx: Tx, environmentId: string, kind: ApprovalKind) {
  const row = await tx.approval.findFirst({ where: { environmentId, kind, status: 'pending' } });
  return row && typed(row);
}

export const approvalInclude = {
  environment: {
    select: {
      id: true,
      name: true,
      ownerId: true,
      expiresAt: true,
      target: { select: { name: true, simulated: true } },
      booking: { select: { readyBy: true, days: true } },
    },
  },
} satisfies Prisma.ApprovalInclude;

export type ApprovalRow = ReturnType<
  typeof typed<Prisma.ApprovalGetPayload<{ include: typeof approvalInclude }>>
>;
