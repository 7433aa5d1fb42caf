import type { BlueprintDetail } from '@/lib/contracts/blueprints';
import { requireCurator, type Context } from '../context';
import { endHold, publishOrHold } from '../rehearsals/gate';
import { lockBlueprint } from './lock';
import { refuseIfSynced } from './save';
import { requireVersion } from './versions';
import { blueprintDetail } from './view';

export async function putCurrentVersion(
  context: Context,
  slug: string,
  number: number,
): Promise<BlueprintDetail> {
  requireCurator(context, 'choose the current version');
  const version = await context.db.$transaction(async (tx) => {
    await lockBlueprint(tx, slug);
    const wanted = await requireVersion(tx, context, slug, number);
    if (wanted.currentVersion === number) {
      if (!wanted.source) await endHold(tx, context, wanted);
      return wanted;
    }
    refuseIfSynced(wanted);
    await publishOrHold(tx, context, wanted);
    return requireVersion(tx, context, slug, number);
  });
  return blueprintDetail(context, version);
}
