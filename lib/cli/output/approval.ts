import { outcomeOf } from '@/lib/client/approvals';
import type { Approval } from '@/lib/contracts/approvals';
import { REQUEST_NOUNS } from '@/lib/domain/guardrails/approval';
import { approversOf } from '@/lib/domain/guardrails/rule';
import { indent } from './text';

export function needLines({ needs }: Approval): string[] {
  return needs.flatMap((need) => [
    ...need.reasons,
    ...(need.note ? [need.note] : []),
    need.approvedBy
      ? `Approved by ${need.approvedBy.name}.`
      : `It takes a yes from ${approversOf(need)}.`,
  ]);
}

export function approvalLines(approval: Approval, baseUrl: string): string[] {
  const { id, kind, status, environment } = approval;
  if (status !== 'pending') return [outcomeOf(approval)];
  return [
    `The ${REQUEST_NOUNS[kind]} of ${environment.name} waits for approval: ${baseUrl}/approvals/${id}`,
    ...needLines(approval).map(indent),
  ];
}
