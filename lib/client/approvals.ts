import type { Approval } from '@/lib/contracts/approvals';
import { dollars } from '@/lib/domain/cost/dollars';
import { totalLabel } from '@/lib/domain/cost/wording';
import { roughly } from '@/lib/domain/duration';
import { REQUEST_NOUNS } from '@/lib/domain/guardrails/approval';
import type { Action } from '@/lib/domain/guardrails/judge';
import { HOUR, writeDuration } from '@/lib/domain/typed-time';

const VERBS = { launch: 'Launch', update: 'Update', extend: 'Extend' };

export function approvalTitle({ kind, environment }: Approval): string {
  return `${VERBS[kind]} ${environment.name}`;
}

export function pendingOf({ approvals }: { approvals: Approval[] }, kind?: Action) {
  return approvals.find((each) => each.status === 'pending' && each.kind === (kind ?? each.kind));
}

export function leaseOf({ kind, leaseSeconds, readyBy }: Approval): string {
  if (leaseSeconds === null) return 'No expiry';
  if (kind === 'update') return `Unchanged, with about ${roughly(leaseSeconds * 1000)} left`;
  return `${writeDuration(leaseSeconds)}, counted from the ${readyBy ? 'booked time' : kind === 'launch' ? 'launch' : 'yes'}`;
}

export function costOf(approval: Approval): string {
  const { hourly, leaseSeconds } = approval;
  const forLease =
    leaseSeconds === null ? undefined : `${dollars((hourly * leaseSeconds) / HOUR)} for the lease`;
  return totalLabel(approval, forLease);
}

/** How a request has ended. */
export function outcomeOf({ kind, status, decidedBy, comment }: Approval): string {
  const fact =
    status === 'lapsed' ? 'has lapsed' : `was ${status}${decidedBy ? ` by ${decidedBy.name}` : ''}`;
  return `The ${REQUEST_NOUNS[kind]} ${fact}${comment ? `: ${comment}` : '.'}`;
}
