import { isDeepStrictEqual } from 'node:util';
import type { PutRehearsalSettings, RehearsalSettings } from '@/lib/contracts/rehearsals';
import { nextNight } from '@/lib/domain/rehearsal/nightly';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { databaseNow } from '@/lib/server/db/clock';
import { requireVersion } from '../blueprints/versions';
import { requireAdmin, type Context, type Saved } from '../context';
import { requestedTarget } from '../environments/requested';
import { timeZoneOf, zoneSelect } from '../principals/time-zone';
import { checkedInputs } from './check-inputs';
import { liftRequirement } from './lift';
import { findSettings, heldNumber, lockWithSource } from './rows';
import { auditedSettings, settingsView } from './view';

export async function putRehearsalSettings(
  context: Context,
  slug: string,
  request: PutRehearsalSettings,
): Promise<Saved<RehearsalSettings>> {
  requireAdmin(context, 'say how blueprints are rehearsed');
  const { db, actor } = context;
  const version = await requireVersion(db, context, slug, await heldNumber(db, slug));
  const { blueprintId } = version;
  if (await db.blueprint.count({ where: { id: blueprintId, adopted: true } }))
    throw new Refusal('conflict', `${slug} only holds an adopted stack, and is never launched.`);

  const target = await requestedTarget(db, request.target, {});
  const known = await findSettings(db, blueprintId);
  const { preset, onPublish, required, nightlyAt } = request;
  // A version that the inputs do not fit must not keep an admin from changing the rest.
  const inputs =
    known?.targetId === target.id &&
    isDeepStrictEqual([known.preset, known.inputs], [preset, request.inputs])
      ? known.inputs
      : await checkedInputs(context, { version, target, stored: known?.inputs ?? {} }, request);
  const timeZone =
    request.timeZone ??
    known?.timeZone ??
    timeZoneOf(
      await db.principal.findUniqueOrThrow({ where: { id: actor.id }, select: zoneSelect }),
    );

  return db.$transaction(async (tx) => {
    await lockWithSource(tx, slug);
    const present = await findSettings(tx, blueprintId);
    const isSameTime = present?.nightlyAt === nightlyAt && present.timeZone === timeZone;
    const next = nightlyAt ? nextNight(nightlyAt, timeZone, await databaseNow(tx)) : null;
    const row = {
      blueprintId,
      preset,
      inputs,
      onPublish,
      required,
      nightlyAt,
      timeZone,
      targetId: target.id,
      nextAt: isSameTime ? present.nextAt : next,
    };
    const settings = { ...row, target };
    const before = present ? auditedSettings(present) : null;
    const after = auditedSettings(settings);
    if (present?.targetId !== target.id || !isDeepStrictEqual(before, after)) {
      await tx.rehearsalSettings.upsert({ where: { blueprintId }, create: row, update: row });
      await tx.rehearsal.updateMany({
        where: { blueprintId, status: 'queued' },
        data: { targetId: target.id, simulated: target.simulated },
      });
      const action = `rehearsal_settings.${present ? 'change' : 'add'}`;
      await recordAudit(tx, actor, action, { id: blueprintId, name: slug }, { before, after });
      if (!required) await liftRequirement(tx, context, version);
    }
    return { created: !present, saved: settingsView(slug, settings) };
  });
}
