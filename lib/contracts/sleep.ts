import { z } from 'zod';
import { readTimeOfDay, readWeekdays, WEEKDAYS } from '@/lib/domain/typed-time';
import { durationSchema, timeSchema, typed, withinSchema } from './common';

export const timeOfDaySchema = typed(readTimeOfDay, 'Give a time of day, such as 09:00 or 9pm.');
export const DAYS_RULE = 'Give at least one day, such as mon-fri or sat,sun.';

export const daysSchema = z
  .union([z.string(), z.array(z.string()).transform((days) => days.join(','))], DAYS_RULE)
  .pipe(typed(readWeekdays, DAYS_RULE));

export const putScheduleSchema = z.strictObject({
  days: daysSchema.describe('The days on which it wakes, such as `mon-fri`.'),
  wakeAt: timeOfDaySchema.describe("In the owner's time zone."),
  sleepAt: timeOfDaySchema.optional().describe('Give this or `awakeFor`.'),
  awakeFor: durationSchema.optional(),
});
export type PutSchedule = z.output<typeof putScheduleSchema>;

export const scheduleSchema = z
  .object({
    days: z.array(z.enum(WEEKDAYS)),
    wakeAt: z.string(),
    sleepAt: z.string(),
    awakeSeconds: z.int(),
    timeZone: z.string().describe("The owner's."),
    nextWakeAt: timeSchema.nullable(),
    nextSleepAt: timeSchema.nullable(),
  })
  .meta({ id: 'Schedule' });
export type ScheduleView = z.infer<typeof scheduleSchema>;

const notedSchema = z.object({
  within: withinSchema,
  logicalId: z.string(),
  resourceType: z.string(),
  note: z.string(),
});

export const sleepSchema = z
  .object({
    stops: z.array(notedSchema).describe('What sleep stops or scales to zero.'),
    keepsCosting: z.array(notedSchema).describe('What commonly costs money even so.'),
  })
  .meta({ id: 'Sleep' });
export type Sleep = z.infer<typeof sleepSchema>;
