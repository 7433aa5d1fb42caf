import type { RehearsalSettings } from '@/lib/contracts/rehearsals';
import { requireVersion } from '../blueprints/versions';
import { requireCurator, type Context } from '../context';
import { findSettings, notRehearsed } from './rows';
import { settingsView } from './view';

export async function findRehearsalSettings(
  context: Context,
  slug: string,
): Promise<RehearsalSettings | undefined> {
  requireCurator(context, 'see how blueprints are rehearsed');
  const { blueprintId } = await requireVersion(context.db, context, slug);
  const settings = await findSettings(context.db, blueprintId);
  return settings && settingsView(slug, settings);
}

export async function getRehearsalSettings(
  context: Context,
  slug: string,
): Promise<RehearsalSettings> {
  const settings = await findRehearsalSettings(context, slug);
  if (!settings) throw notRehearsed(slug);
  return settings;
}
