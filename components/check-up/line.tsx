import type { ReactNode } from 'react';
import { Status, type StatusLook } from '@/components/ui/status';

export function Line({ look, children }: { look: StatusLook; children: ReactNode }) {
  return (
    <li className="grid items-start gap-x-4 gap-y-1 px-4 py-2.5 sm:grid-cols-[7rem_minmax(0,1fr)]">
      <Status look={look} />
      <div className="space-y-0.5 text-dense wrap-anywhere">{children}</div>
    </li>
  );
}
