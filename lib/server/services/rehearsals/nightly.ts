import { nextNight } from '@/lib/domain/rehearsal/nightly';
import { databaseNow } from '@/lib/server/db/clock';
import { lockBlueprint } from '../blueprints/lock';
import type { Context } from '../context';
import { queueRun } from './queue';
import { findSettings } from './rows';

/** However many nights the portal has missed, they make one run. */
export async function queueNightly(context: Context, blueprintId: string): Promise<void> {
  const where = { id: blueprintId };
  const { slug } = await context.db.blueprint.findUniqueOrThrow({ where });
  await context.db.$transaction(async (tx) => {
    await lockBlueprint(tx, slug);
    const settings = await findSettings(tx, blueprintId);
    const now = await databaseNow(tx);
    if (!settings?.nightlyAt || !settings.nextAt || settings.nextAt > now) return;
    await tx.rehearsalSettings.updateMany({
      where: { blueprintId },
      data: { nextAt: nextNight(settings.nightlyAt, settings.timeZone, now) },
    });
    const { currentVersionId } = await tx.blueprint.findUniqueOrThrow({ where });
    if (currentVersionId) await queueRun(tx, context, settings, currentVersionId, 'nightly');
  });
}
