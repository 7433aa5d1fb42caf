import type { Rehearsal } from '@/lib/contracts/rehearsals';
import { Refusal } from '@/lib/server/core/errors';
import { lockBlueprint } from '../blueprints/lock';
import { requireVersion } from '../blueprints/versions';
import { requireCurator, type Context } from '../context';
import { targetsOpenTo } from '../teams/visibility';
import { queueRun } from './queue';
import { findSettings, heldNumber, notRehearsed } from './rows';
import { runView } from './view';

export async function startRehearsal(
  context: Context,
  slug: string,
  number?: number,
): Promise<Rehearsal> {
  requireCurator(context, 'start rehearsals');
  return context.db.$transaction(async (tx) => {
    await lockBlueprint(tx, slug);
    const held = await heldNumber(tx, slug);
    const version = await requireVersion(tx, context, slug, number ?? held);
    const settings = await findSettings(tx, version.blueprintId);
    if (!settings) throw notRehearsed(slug, 'conflict');

    const isPublishing = [held, version.currentVersion].includes(version.number);
    const open = { id: settings.targetId, ...targetsOpenTo(context) };
    if (!isPublishing && (await tx.target.count({ where: open })) === 0) {
      throw new Refusal(
        'forbidden',
        `${slug} is rehearsed on a target that is closed to you, so you can rehearse only its current version, or one that waits to go live.`,
      );
    }
    return runView(tx, await queueRun(tx, context, settings, version.id, 'request'));
  });
}
