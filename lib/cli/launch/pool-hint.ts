import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { nearestPool } from '@/lib/domain/pools/match';
import { shellWordIfNeeded } from '../output/text';
import { announce } from '../progress/announce';
import type { Portal } from '../remote';

/** Tells a launch that has to wait what it could have had at once. */
export async function hintAtPool(portal: Portal, launched: EnvironmentDetail): Promise<void> {
  const { blueprint, target, parameters } = launched;
  // The launch is under way, and must not fail for want of a hint.
  const pools = await portal.api.listPools().catch(() => undefined);
  const near = nearestPool(pools?.items ?? [], { ...blueprint, target }, parameters);
  if (!near) return;
  const { pool, differing } = near;
  const flags = [
    ...(pool.target === target ? [] : [`--target ${pool.target}`]),
    ...differing.map(({ name }) => `--input ${shellWordIfNeeded(`${name}=${pool.values[name]}`)}`),
  ];
  if (flags.length > 0)
    announce(
      portal,
      `The warm pool ${pool.name} has one ready for a launch with: ${flags.join(' ')}`,
    );
}
