import type { RehearsalSettings } from '@/lib/contracts/rehearsals';
import { recordAudit } from '@/lib/server/db/audit';
import { requireVersion } from '../blueprints/versions';
import { requireAdmin, type Context } from '../context';
import { liftRequirement } from './lift';
import { dropQueued } from './queue';
import { findSettings, lockWithSource, notRehearsed } from './rows';
import { auditedSettings, settingsView } from './view';

/** A run that has launched goes on to its end. */
export async function removeRehearsalSettings(
  context: Context,
  slug: string,
): Promise<RehearsalSettings> {
  requireAdmin(context, 'stop the rehearsals of blueprints');
  return context.db.$transaction(async (tx) => {
    await lockWithSource(tx, slug);
    const version = await requireVersion(tx, context, slug);
    const { blueprintId } = version;
    const settings = await findSettings(tx, blueprintId);
    if (!settings) throw notRehearsed(slug);
    await tx.rehearsalSettings.deleteMany({ where: { blueprintId } });
    await dropQueued(tx, { blueprintId }, 'Rehearsals were turned off.');
    await liftRequirement(tx, context, version);
    const subject = { id: blueprintId, name: slug };
    const details = { before: auditedSettings(settings), after: null };
    await recordAudit(tx, context.actor, 'rehearsal_settings.remove', subject, details);
    return settingsView(slug, settings);
  });
}
