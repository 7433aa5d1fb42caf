import type { Pool, PoolDetail } from '@/lib/contracts/pools';
import { dollars } from '@/lib/domain/cost/dollars';
import { roughly } from '@/lib/domain/duration';
import { daysLabel } from './bookings';

export function hoursLabel({ hours }: Pick<Pool, 'hours'>): string {
  return hours
    ? `${daysLabel(hours.days)}, ${hours.from} to ${hours.to} (${hours.timeZone})`
    : 'Always';
}

export type PoolState = 'full' | 'filling' | 'closed' | 'failing' | 'held' | 'off';

export function poolState({ size, ready, open, held, problem }: Pool): PoolState {
  if (held) return 'held';
  if (problem) return 'failing';
  if (size === 0) return 'off';
  if (!open) return 'closed';
  return ready >= size ? 'full' : 'filling';
}

export const POOL_STATE_LABELS: Record<PoolState, string> = {
  full: 'Full',
  filling: 'Filling',
  closed: 'Outside its hours',
  failing: 'Failing',
  held: 'Waiting for expiry to resume',
  off: 'Off',
};

export function poolFigures({ stats, simulated }: PoolDetail) {
  const { hits, misses, hitRate, savedSeconds, coldSeconds, idleCost, unpriced, suggestedSize } =
    stats;
  return [
    {
      label: 'Hit rate',
      value: hitRate === null ? 'None yet' : `${Math.round(hitRate * 100)}%`,
      note: `${hits} warm, ${misses} cold`,
    },
    {
      label: 'Waiting saved',
      value: hits > 0 ? roughly(savedSeconds * 1000) : 'None yet',
      note: `A cold launch takes about ${roughly(coldSeconds * 1000)}`,
    },
    {
      label: 'Idle cost',
      value: dollars(idleCost),
      note: `Estimated${simulated ? ', simulated' : ''}${unpriced ? ', without what has no price' : ''}`,
    },
    {
      label: 'Suggested size',
      value: suggestedSize === null ? 'None yet' : `${suggestedSize}`,
      note:
        suggestedSize === null
          ? 'It takes five launches to tell'
          : 'Would have served nine launches in ten',
    },
  ];
}

/** The request that would leave a pool as it is. */
export function requestOfPool({ blueprint, target, preset, inputs, size, maxAge, hours }: Pool) {
  return { blueprint, target, preset: preset ?? undefined, inputs, size, maxAge, hours };
}
