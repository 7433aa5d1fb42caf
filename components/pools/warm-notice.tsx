import { Zap } from 'lucide-react';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import type { Pool } from '@/lib/contracts/pools';
import { fewOf } from '@/lib/domain/collections';
import { nearestPool } from '@/lib/domain/pools/match';

export interface Offer {
  pool: Pool;
  /** What the form would have to change, such as `“t4g.small” for Size`. */
  differences: string[];
}

/** Tells of what could be had at once with other choices. */
export function WarmNotice({
  offer,
  onTake,
}: {
  offer: Offer | undefined;
  onTake: (pool: Pool) => void;
}) {
  if (!offer || offer.differences.length === 0) return null;
  return (
    <Banner
      tone="accent"
      icon={Zap}
      title="One is ready now"
      actions={
        <Button size="small" onClick={() => onTake(offer.pool)}>
          Use those choices
        </Button>
      }
    >
      <p>You need not wait if you choose {fewOf(offer.differences, 'conjunction')}.</p>
    </Banner>
  );
}

/** The ready pool that is nearest to a form. */
export function offerAmong(
  pools: Pool[],
  form: { slug: string; version: number; target: string },
  fields: { name: string; label: string; value: string | null; isTypedSecret: boolean }[],
): Offer | undefined {
  const near = nearestPool(pools, form, fields);
  if (!near) return undefined;
  const { pool, differing } = near;
  const choices = differing.map(({ name, label, isTypedSecret }) => {
    if (isTypedSecret) return `the default for ${label}`;
    return `${pool.values[name] ? `“${pool.values[name]}”` : 'nothing'} for ${label}`;
  });
  return {
    pool,
    differences: pool.target === form.target ? choices : [`the target ${pool.target}`, ...choices],
  };
}
