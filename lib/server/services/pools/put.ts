import { isDeepStrictEqual } from 'node:util';
import type { PoolDetail, PutPool } from '@/lib/contracts/pools';
import { opening, secondsOpen, type PoolHours } from '@/lib/domain/pools/plan';
import { DAY, WEEKDAYS } from '@/lib/domain/typed-time';
import { Prisma } from '@/lib/generated/prisma/client';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { shareKey } from '@/lib/server/db/locks';
import { requireAdmin, type Context, type Saved } from '../context';
import { requestedTarget } from '../environments/requested';
import { timeZoneOf, zoneSelect } from '../principals/time-zone';
import { targetLockKey } from '../targets/rows';
import { contentsOfPool } from './contents';
import { getPool } from './get';
import { lockPool } from './members';
import { NO_TROUBLE } from './trouble';
import { poolInclude, settingsOf } from './view';

/** A worker then launches and tears down what it takes. Even the same request again ends a pause. */
export async function putPool(
  context: Context,
  name: string,
  request: PutPool,
): Promise<Saved<PoolDetail>> {
  requireAdmin(context, 'change pools');
  const { blueprint, preset = null, size, maxAge = DAY } = request;
  const { target, inputs, kept } = await contentsOfPool(context, request);
  const hours = await hoursOf(context, request.hours);
  const columns = {
    blueprint,
    preset,
    inputs,
    size,
    maxAge,
    targetId: target.id,
    hours: hours ?? Prisma.DbNull,
    ...kept,
    ...opening(hours, kept.coldMs, new Date()),
    ...NO_TROUBLE,
    failedAt: new Date(),
  };
  const created = await context.db.$transaction(async (tx) => {
    await lockPool(tx, name);
    await shareKey(tx, targetLockKey(target.name));
    await requestedTarget(tx, target.name, { id: target.id });
    const row = await tx.pool.findUnique({ where: { name }, include: poolInclude });
    const saved = await tx.pool.upsert({
      where: { name },
      create: { id: newId('pool'), name, ...columns },
      update: columns,
      include: poolInclude,
    });
    const before = row && settingsOf(row);
    const after = settingsOf(saved);
    if (!isDeepStrictEqual(before, after) || row?.problem)
      await recordAudit(tx, context.actor, `pool.${row ? 'change' : 'add'}`, saved, {
        before,
        after,
      });
    return !row;
  });
  return { created, saved: await getPool(context, name) };
}

/** Hours that never end are none. */
async function hoursOf({ db, actor }: Context, hours: PutPool['hours']): Promise<PoolHours | null> {
  if (!hours) return null;
  const { days, from, to } = hours;
  const awakeSeconds = secondsOpen(from, to);
  if (awakeSeconds === DAY && days.length === WEEKDAYS.length) return null;
  const caller = await db.principal.findUniqueOrThrow({
    where: { id: actor.id },
    select: zoneSelect,
  });
  return { days, wakeAt: from, awakeSeconds, timeZone: hours.timeZone ?? timeZoneOf(caller) };
}
