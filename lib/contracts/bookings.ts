import { z } from 'zod';
import { readTimeZone, readWeekdays, WEEKDAYS } from '@/lib/domain/typed-time';
import { versionNumberSchema } from './blueprints';
import { nameSchema, timeSchema, typed } from './common';
import { inputsSchema } from './form';
import { DAYS_RULE } from './sleep';

export const timingShape = {
  readyBy: z
    .string()
    .max(100)
    .describe(
      'Such as `2027-01-04 09:00`, `tomorrow 9am`, `mon 14:30`, `in 2h` or an ISO time with its offset.',
    ),
  timeZone: typed(readTimeZone, 'Give a time zone such as Europe/Berlin.')
    .optional()
    .describe("That of `readyBy`. Defaults to the booking's, or else the owner's."),
  repeat: z
    .union([z.null(), z.string(), z.array(z.string())], DAYS_RULE)
    .transform((days) => [days ?? []].flat().join())
    .pipe(typed((text) => (/^\s*(none)?\s*$/i.test(text) ? [] : readWeekdays(text)), DAYS_RULE))
    .optional()
    .describe('The days on which it is booked again, such as `weekdays`. `none` ends that.'),
};

export const putBookingSchema = z.strictObject(timingShape).partial();
export type Timing = z.output<typeof putBookingSchema>;

const plannedShape = {
  readyBy: timeSchema,
  startsAt: timeSchema.describe('When its launch starts. It is worked out again an hour before.'),
  timeZone: z.string(),
  repeat: z.array(z.enum(WEEKDAYS)),
  note: z
    .string()
    .nullable()
    .describe('What is unusual about its time, such as that the clocks skip it.'),
};

export const bookingSchema = z
  .object({
    ...plannedShape,
    leaseSeconds: z.int().nullable().describe('Counted from `readyBy`.'),
    nextReadyBy: timeSchema.nullable().describe('Of the one that follows it, if it repeats.'),
    attempts: z.int().describe('How often it has been launched.'),
    risk: z.string().nullable().describe('Why it may be late.'),
    readyAt: timeSchema.nullable(),
  })
  .meta({ id: 'Booking' });
export type Booking = z.infer<typeof bookingSchema>;

export const bookingPlanRequestSchema = z.strictObject({
  ...timingShape,
  version: versionNumberSchema.optional(),
  target: nameSchema.optional(),
  inputs: inputsSchema.default({}).describe('They are not checked.'),
});
export type BookingPlanRequest = z.output<typeof bookingPlanRequestSchema>;

export const bookingPlanSchema = z
  .object({ ...plannedShape, hasRoomToRetry: z.boolean() })
  .meta({ id: 'BookingPlan' });
export type BookingPlan = z.infer<typeof bookingPlanSchema>;
