import { z } from 'zod';
import { CHANNEL_KINDS, NOTICE_KINDS } from '@/lib/domain/notices/kinds';
import { readTimeZone } from '@/lib/domain/typed-time';
import { environmentRefSchema, pageQuerySchema, switchSchema, timeSchema, typed } from './common';
import { emailSchema } from './principals';

const kindsSchema = z.array(z.enum(NOTICE_KINDS)).max(20);

export const notificationSchema = z
  .object({
    id: z.string(),
    kind: z.enum(NOTICE_KINDS),
    title: z.string(),
    text: z.string(),
    path: z.string().describe('The page that it leads to.'),
    environment: environmentRefSchema.nullable(),
    simulated: z.boolean(),
    read: z.boolean(),
    createdAt: timeSchema,
  })
  .meta({ id: 'Notification' });
export type Notification = z.infer<typeof notificationSchema>;

export const inboxQuerySchema = pageQuerySchema.extend({ unread: switchSchema.optional() });
export type InboxQuery = z.output<typeof inboxQuerySchema>;

export const markReadSchema = z.strictObject({
  ids: z.array(z.string().max(100)).max(1000).optional().describe('Without it, all.'),
});

export const preferencesSchema = z
  .object({
    timeZone: z.string().nullable().describe('Until it is set, UTC is used.'),
    routes: z.array(
      z.object({
        name: z.string().describe('`inbox`, or the name of a channel.'),
        kind: z.enum(['inbox', ...CHANNEL_KINDS]),
        kinds: kindsSchema.describe('What goes there.'),
        locked: kindsSchema.describe('What cannot be turned off.'),
      }),
    ),
  })
  .meta({ id: 'Preferences' });
export type Preferences = z.infer<typeof preferencesSchema>;

export const putPreferencesSchema = z.strictObject({
  timeZone: typed(
    readTimeZone,
    'Give UTC, or a time zone by its place, such as America/New_York.',
  ).optional(),
  routes: z
    .record(z.string().max(100), kindsSchema)
    .optional()
    .describe('By name, what is to go there. A route that is left out stays as it is.'),
});
export type PutPreferences = z.output<typeof putPreferencesSchema>;

export const putChannelSchema = z.strictObject({
  kind: z.enum(CHANNEL_KINDS),
  url: z
    .string()
    .trim()
    .max(2048)
    .optional()
    .describe('Of the mail server or the webhook. Leave it out to keep the stored one.'),
  sender: z
    .string()
    .overwrite((text) => /<(.*)>\s*$/.exec(text.slice(0, 500))?.[1] ?? text)
    .pipe(emailSchema)
    .optional()
    .describe('The address that mail comes from.'),
  kinds: kindsSchema.optional().describe('What goes there unless a user chooses otherwise.'),
  required: z.boolean().optional().describe('Whether users cannot turn those kinds off.'),
});
export type PutChannel = z.output<typeof putChannelSchema>;

export const channelSchema = z
  .object({
    name: z.string(),
    kind: z.enum(CHANNEL_KINDS),
    host: z.string().describe('The rest of its address is secret.'),
    sender: z.string().nullable(),
    kinds: kindsSchema,
    required: z.boolean(),
    waiting: z.int().describe('Messages in its outbox.'),
    last: z
      .object({ at: timeSchema, error: z.string().nullable() })
      .nullable()
      .describe('The newest message that was tried, tests included.'),
    secret: z.string().optional().describe("A new webhook's signing secret, shown only this once."),
  })
  .meta({ id: 'Channel' });
export type Channel = z.infer<typeof channelSchema>;

export const channelTestSchema = z.object({ error: z.string().nullable() });
