import type { Action } from './judge';
import { approversOf } from './rule';

export const APPROVAL_STATUSES = [
  'pending',
  'approved',
  'rejected',
  'withdrawn',
  'lapsed',
] as const;
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

export const APPROVAL_LAPSES_AFTER_DAYS = 7;

/** One rule that asks for a yes. */
export type Need = {
  rule: string;
  reasons: string[];
  note: string | null;
  approvers: string[];
  approvedBy: { id: string; name: string } | null;
};

export const REQUEST_NOUNS: Record<Action, string> = {
  launch: 'launch',
  update: 'update',
  extend: 'extension',
};

export interface Approver {
  isAdmin: boolean;
  teams: string[];
}

/** The needs that still lack a yes, and for which this one's would do. */
export function needsOpenTo(needs: Need[], { isAdmin, teams }: Approver): Need[] {
  return needs.filter(
    ({ approvedBy, approvers }) =>
      !approvedBy && (isAdmin || approvers.some((team) => teams.includes(team))),
  );
}

/** What rules ask for now, with the yeses that they have been given. */
export function withYeses(needs: Need[], earlier: Need[]): Need[] {
  return needs.map((need) => earlier.find(({ rule }) => rule === need.rule) ?? need);
}

export function approvalNotes(needs: Need[]): string[] {
  return needs.map((need) =>
    [...need.reasons, `That needs a yes from ${approversOf(need)}.`, need.note]
      .filter(Boolean)
      .join(' '),
  );
}

export function isMet({ approvedBy }: Need): boolean {
  return approvedBy !== null;
}
