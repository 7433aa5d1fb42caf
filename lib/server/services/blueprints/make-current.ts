import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import type { Version } from './versions';

/** It overtakes any version that is held back. Publishing goes through `publishOrHold`. */
export async function makeCurrent(
  tx: Tx,
  { actor }: Pick<Context, 'actor'>,
  version: Pick<Version, 'id' | 'blueprintId' | 'slug' | 'number' | 'hash'>,
): Promise<void> {
  const { id, blueprintId, slug, number, hash } = version;
  const { currentVersion: before } = await tx.blueprint.findUniqueOrThrow({
    where: { id: blueprintId },
    select: { currentVersion: { select: { number: true } } },
  });
  await tx.blueprintVersion.updateMany({
    where: { id, publishedAt: null },
    data: { publishedAt: new Date() },
  });
  await tx.blueprint.updateMany({
    where: { id: blueprintId },
    data: { currentVersionId: id, heldVersionId: null },
  });
  const subject = { id: blueprintId, name: slug };
  await recordAudit(tx, actor, 'blueprint.publish', subject, {
    version: number,
    hash,
    before: before && { version: before.number },
    after: { version: number },
  });
}
