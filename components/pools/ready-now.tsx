import { Zap } from 'lucide-react';
import type { Pool } from '@/lib/contracts/pools';
import { fewOf } from '@/lib/domain/collections';

export function ReadyNow({ pools }: { pools: Pool[] }) {
  if (pools.length === 0) return null;
  const targets = [...new Set(pools.map(({ target }) => target))];
  return (
    <p className="flex items-start gap-1.5 text-dense wrap-anywhere">
      <Zap className="mt-[3px] size-3.5 text-success" />
      <span>
        <b className="font-medium text-success">Ready now</b>{' '}
        <span className="text-muted">
          on {fewOf(targets, 'conjunction')}
          {pools.every(({ simulated }) => simulated) && ', simulated'}
        </span>
      </span>
    </p>
  );
}
