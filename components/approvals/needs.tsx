import { CircleCheck } from 'lucide-react';
import type { Need } from '@/lib/domain/guardrails/approval';
import { approversOf } from '@/lib/domain/guardrails/rule';

/** Why a request needs a yes, and from whom. */
export function Needs({ needs }: { needs: Need[] }) {
  return (
    <ul className="space-y-2 wrap-anywhere">
      {needs.map((need) => (
        <li key={need.rule}>
          <p>
            {need.reasons.join(' ')} {need.note}
          </p>
          {need.approvedBy ? (
            <p className="flex items-center gap-1.5 text-dense text-success">
              <CircleCheck className="size-3.5" />
              Approved by {need.approvedBy.name}
            </p>
          ) : (
            <p className="text-dense text-muted">It takes a yes from {approversOf(need)}.</p>
          )}
        </li>
      ))}
    </ul>
  );
}
