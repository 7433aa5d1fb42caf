import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { endHold } from '../rehearsals/gate';
import { lockBlueprint } from './lock';
import type { Version } from './versions';

/** Publishing the files that are live takes back a version that waits for its rehearsal. */
export async function keepLive(
  tx: Tx,
  context: Context,
  blueprint: Pick<Version, 'blueprintId' | 'slug'>,
): Promise<void> {
  await lockBlueprint(tx, blueprint.slug);
  await endHold(tx, context, blueprint);
}
