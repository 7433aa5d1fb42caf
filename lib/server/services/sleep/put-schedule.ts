import { isDeepStrictEqual } from 'node:util';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { PutSchedule } from '@/lib/contracts/sleep';
import type { Schedule } from '@/lib/domain/sleep/schedule';
import { DAY, MINUTE, secondsIntoDay, WEEKDAYS } from '@/lib/domain/typed-time';
import { Prisma } from '@/lib/generated/prisma/client';
import { invalidField } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import type { Context } from '../context';
import { changeEnvironment } from '../environments/locked';
import { refuseUnlessItCanSleep } from './change';
import { setAlarms } from './schedule';

/** It stops and starts nothing by itself: the first move comes at its next time. */
export function putSchedule(
  context: Context,
  ref: string,
  request: PutSchedule,
): Promise<EnvironmentDetail> {
  return changeEnvironment(context, ref, async (tx, environment) => {
    const schedule = scheduleOf(request);
    if (isDeepStrictEqual(schedule, environment.schedule)) return;
    await refuseUnlessItCanSleep(tx, environment);
    await tx.environment.updateMany({ where: { id: environment.id }, data: { schedule } });
    await setAlarms(tx, { ...environment, schedule });
    await announceChange(tx, environment.id);
    await recordAudit(tx, context.actor, 'environment.schedule', environment, {
      ...schedule,
      before: environment.schedule,
      after: schedule,
    });
  });
}

export const NO_SCHEDULE = { schedule: Prisma.DbNull, wakeAt: null, sleepAt: null };

export function removeSchedule(context: Context, ref: string): Promise<EnvironmentDetail> {
  return changeEnvironment(context, ref, async (tx, environment) => {
    if (!environment.schedule) return;
    await tx.environment.updateMany({ where: { id: environment.id }, data: NO_SCHEDULE });
    await announceChange(tx, environment.id);
    await recordAudit(tx, context.actor, 'environment.unschedule', environment, {
      before: environment.schedule,
      after: null,
    });
  });
}

function scheduleOf({ days, wakeAt, sleepAt, awakeFor }: PutSchedule): Schedule {
  if ((sleepAt === undefined) === (awakeFor === undefined)) {
    const message = 'Give either the time at which it sleeps, or how long it stays awake.';
    throw invalidField('sleepAt', 'required', message);
  }
  const awakeSeconds =
    awakeFor ?? ((secondsIntoDay(sleepAt ?? '') - secondsIntoDay(wakeAt) + DAY) % DAY || DAY);
  if (awakeSeconds < MINUTE || awakeSeconds > DAY)
    throw invalidField('awakeFor', 'invalid_field', 'It can stay awake from 1m to 1d at a time.');
  if (awakeSeconds === DAY && days.length === WEEKDAYS.length)
    throw invalidField(
      'days',
      'invalid_field',
      'Awake all day on every day, it would never sleep.',
    );
  return { days, wakeAt, awakeSeconds };
}
