import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { shellWordIfNeeded } from '@/lib/domain/compose/shell';
import { nearestPool } from '@/lib/domain/pools/match';
import { MASK } from '@/lib/domain/secrets';
import { announce } from '../progress/announce';
import type { Portal } from '../remote';

/** Tells a launch that has to wait what it could have had at once. */
export async function hintAtPool(portal: Portal, launched: EnvironmentDetail): Promise<void> {
  const { blueprint, target, parameters } = launched;
  // The launch is under way, and must not fail for want of a hint.
  const pools = await portal.api.listPools().catch(() => undefined);
  const inputs = parameters.map((each) => ({
    ...each,
    isTypedSecret: each.given && each.value === MASK,
  }));
  const near = nearestPool(pools?.items ?? [], { ...blueprint, target }, inputs);
  if (!near || (near.pool.target === target && near.differing.length === 0)) return;
  const { pool } = near;
  const words = [
    ...['--target', pool.target],
    ...(pool.preset ? ['--preset', pool.preset] : []),
    ...Object.entries(pool.inputs).flatMap(([name, value]) => ['--input', `${name}=${value}`]),
  ];
  announce(
    portal,
    `The warm pool ${pool.name} has one ready for a launch with just: ${words.map(shellWordIfNeeded).join(' ')}`,
  );
}
