import type { BlueprintDetail, PutStatus } from '@/lib/contracts/blueprints';
import { recordAudit } from '@/lib/server/db/audit';
import { requireCurator, type Context } from '../context';
import { lockBlueprint } from './lock';
import { requireVersion } from './versions';
import { blueprintDetail } from './view';

const ACTIONS = {
  published: 'blueprint.restore',
  deprecated: 'blueprint.deprecate',
  archived: 'blueprint.archive',
};

/** Environments that were launched from it are not affected. */
export async function putBlueprintStatus(
  context: Context,
  slug: string,
  { status, note }: PutStatus,
): Promise<BlueprintDetail> {
  requireCurator(context, 'deprecate, archive or restore blueprints');
  const retirement = status === 'published' ? null : status;
  const retirementNote = (retirement && note) || null;
  const version = await context.db.$transaction(async (tx) => {
    await lockBlueprint(tx, slug);
    const { blueprintId: id } = await requireVersion(tx, context, slug);
    const present = await tx.blueprint.findUniqueOrThrow({ where: { id } });
    if (present.retirement !== retirement || present.retirementNote !== retirementNote) {
      await tx.blueprint.updateMany({ where: { id }, data: { retirement, retirementNote } });
      const details = {
        ...(retirementNote && { note: retirementNote }),
        before: { status: present.retirement ?? 'published', note: present.retirementNote },
        after: { status, note: retirementNote },
      };
      await recordAudit(tx, context.actor, ACTIONS[status], { id, name: slug }, details);
    }
    return requireVersion(tx, context, slug);
  });
  return blueprintDetail(context, version);
}
