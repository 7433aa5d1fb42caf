import type { BlueprintDetail, PutBlueprint } from '@/lib/contracts/blueprints';
import { requireCurator, type Context, type Saved } from '../context';
import { keepLive } from './keep-live';
import { acceptFiles, hashOf, refuseIfSynced, saveVersion } from './save';
import { findVersion } from './versions';
import { blueprintDetail } from './view';

export async function putBlueprint(
  context: Context,
  slug: string,
  { files, ...release }: PutBlueprint,
): Promise<Saved<BlueprintDetail>> {
  requireCurator(context, 'add or change blueprints');
  const present = await findVersion(context.db, context, slug);
  if (present) refuseIfSynced(present);
  // What is live is not judged again, since rules about runtimes and such change with the date.
  if (present?.currentVersion && present.hash === hashOf(files)) {
    if (release.publish) await context.db.$transaction((tx) => keepLive(tx, context, present));
    return { created: false, saved: await blueprintDetail(context, present) };
  }
  const accepted = await acceptFiles(context, files);
  const { created, saved } = await context.db.$transaction((tx) =>
    saveVersion(tx, context, slug, accepted, release),
  );
  return { created, saved: await blueprintDetail(context, saved) };
}
