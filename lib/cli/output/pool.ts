import { hoursLabel, POOL_STATE_LABELS, poolFigures, poolState } from '@/lib/client/pools';
import type { Estimate } from '@/lib/contracts/cost';
import type { Pool, PoolDetail } from '@/lib/contracts/pools';
import { idleCostOf, twinWarning } from '@/lib/domain/pools/wording';
import { targetLabel } from './environment';
import { columns, fields, section, table } from './layout';
import { ago, fromNow } from './time';

const stateOf = (pool: Pool) => POOL_STATE_LABELS[poolState(pool)].toLowerCase();

export function describePools(pools: Pool[]): string[] {
  if (pools.length === 0) return ['There are no pools. Admins add one with "stacklease pool set".'];
  return table(pools, {
    name: ({ name }) => name,
    blueprint: ({ blueprint }) => blueprint,
    target: targetLabel,
    ready: ({ ready, size }) => `${ready} of ${size}`,
    status: stateOf,
    inputs: ({ preset, inputs }) =>
      [preset && `preset ${preset}`, ...Object.entries(inputs).map((entry) => entry.join('='))]
        .filter(Boolean)
        .join(' ') || 'the defaults',
  });
}

export function describePool(pool: PoolDetail, estimate?: Estimate): string[] {
  const { name, blueprint, version, ready, size, problem, pausedUntil, members, values, stats } =
    pool;
  return [
    ...fields([
      ['Pool', name],
      ['Status', `${stateOf(pool)}, ${ready} of ${size} ready`],
      ['Problem', problem],
      ['Tries again', pausedUntil && version ? fromNow(pausedUntil) : null],
      ['Blueprint', blueprint + (version ? ` version ${version}` : '')],
      ['Target', targetLabel(pool)],
      ['Hours', hoursLabel(pool)],
      ['Replaced after', pool.maxAge],
      ['Estimated while idle', estimate ? idleCostOf(estimate, pool) : null],
    ]),
    ...(pool.twins.length > 0 ? ['', twinWarning(pool.twins)] : []),
    ...section('Inputs', fields(Object.entries(values))),
    ...section(
      'Members',
      columns(members.map(({ id, name, state, createdAt }) => [name, id, state, ago(createdAt)])),
    ),
    ...section(
      `The last ${stats.days} days`,
      columns(poolFigures(pool).map(({ label, value, note }) => [label, value, note])),
    ),
  ];
}
