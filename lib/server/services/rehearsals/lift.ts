import type { Tx } from '@/lib/server/db/client';
import type { Version } from '../blueprints/versions';
import type { Context } from '../context';
import { endHold } from './gate';

/** Publishes nothing, since what was held may be broken. Git's next sync asks for it anew. */
export async function liftRequirement(tx: Tx, context: Context, version: Version): Promise<void> {
  if (!(await endHold(tx, context, version))) return;
  // The timer would skip the commit as one that it has seen.
  await tx.source.updateMany({
    where: { blueprints: { some: { id: version.blueprintId } } },
    data: { commit: null },
  });
}
