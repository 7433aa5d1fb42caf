import type { Wording } from '@/lib/domain/notices/wording';
import { REQUEST_NOUNS, type ApprovalStatus, type Need } from './approval';
import type { Action } from './judge';

type Asked = { id: string; kind: Action; environment: { name: string } };

const subjectOf = ({ kind, environment }: Asked) => `${REQUEST_NOUNS[kind]} of ${environment.name}`;

export function requestNotice(
  asked: Asked & { isChanged?: boolean },
  by: string,
  needs: Need[],
  reason?: string,
): Wording {
  return {
    kind: 'approval',
    title: `${by} asks for a yes to the ${asked.isChanged ? 'changed ' : ''}${subjectOf(asked)}`,
    text: [reason, ...needs.flatMap(({ reasons }) => reasons)].filter(Boolean).join('\n'),
    path: `/approvals/${asked.id}`,
  };
}

export function decisionNotice(
  asked: Asked,
  status: ApprovalStatus,
  by: string,
  comment?: string,
): Wording {
  return {
    kind: 'approval',
    title: `The ${subjectOf(asked)} ${status === 'lapsed' ? 'has lapsed' : `was ${status} by ${by}`}`,
    text: comment || (status === 'approved' ? 'It is under way.' : 'Nothing has been changed.'),
    path: `/approvals/${asked.id}`,
  };
}
