import { z } from 'zod';
import { readBlocks } from '@/lib/domain/hosts/address-guard';
import { closestName } from '@/lib/domain/spelling';
import { DAY, readDuration } from '@/lib/domain/typed-time';
import { dataDirOf } from '@/lib/local/data-dir';

const wholeNumber = (rule: string) => z.string().regex(/^\d+$/, rule).transform(Number);
const origin = (rule: string) =>
  z
    .url({ protocol: /^https?$/, error: rule, abort: true })
    .refine((text) => new URL(text).href === `${new URL(text).origin}/`, rule)
    .transform((text) => new URL(text).origin);

const seconds = (rule: string, least: number, most: number) =>
  z
    .string()
    .transform((text) => (text === '0' ? 0 : readDuration(text)))
    .pipe(z.number(rule).min(least, rule).max(most, rule));

const RETENTION_RULE = 'must be a duration from 1d to 36500d, such as 90d, or unset to keep all';
const LOG_LEVELS = ['error', 'warn', 'info'] as const;
const PORT_RULE = 'must be a whole number up to 65535';
const SPEED_RULE = 'must be a number above 0, such as 10';
const JITTER_RULE = 'must be a number from 0 to 0.9, such as 0.2 for 20%';

const RATE_RULE =
  'must be a whole number of requests a minute, without separators, or 0 for no limit';
const secret = z.string().min(16, 'must have at least 16 characters').optional();

const token = z.string().min(32, 'must have at least 32 characters').optional();
const port = wholeNumber(PORT_RULE).pipe(z.number().max(65_535, PORT_RULE));

const schema = z.object({
  PORT: port.default(3000),
  HOST: z.string().default('127.0.0.1'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must look like postgresql://user:password@host:5432/database')
    .optional(),
  STACKLEASE_URL: origin(
    'must be an address with no path, such as https://stacklease.example.com',
  ).optional(),
  STACKLEASE_SECRET: secret,
  STACKLEASE_OTHER_SECRET: secret,
  STACKLEASE_API_RATE: wholeNumber(RATE_RULE).default(3000),
  STACKLEASE_SIGN_IN_RATE: wholeNumber(RATE_RULE).default(600),
  STACKLEASE_PROXIES: wholeNumber('must be a whole number, such as 1').default(0),
  STACKLEASE_BOOTSTRAP_TOKEN: token,
  STACKLEASE_METRICS_TOKEN: token,
  STACKLEASE_MONITOR_PORT: port.optional(),
  STACKLEASE_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`))
    .default('warn'),
  STACKLEASE_STOP_DELAY: seconds('must be a duration up to 5m, such as 10s', 0, 300).default(0),
  STACKLEASE_EVENT_RETENTION: seconds(RETENTION_RULE, DAY, 36_500 * DAY).optional(),
  STACKLEASE_ALLOW_ADDRESSES: z
    .string()
    .transform(readBlocks)
    .pipe(
      z.array(z.string(), 'must be addresses or CIDR blocks between commas, such as 127.0.0.0/8'),
    )
    .default([]),
  STACKLEASE_SIMULATOR_SPEED: z.coerce.number(SPEED_RULE).positive(SPEED_RULE).default(10),
  STACKLEASE_SIMULATOR_JITTER: z.coerce
    .number(JITTER_RULE)
    .min(0, JITTER_RULE)
    .max(0.9, JITTER_RULE)
    .default(0.2),
  STACKLEASE_SIMULATOR_URL: origin(
    'must be an address with no path, such as http://127.0.0.1:4566',
  ).optional(),
});

export type Settings = ReturnType<typeof readSettings>;

/** Throws one sentence about the first setting that is wrong. An empty setting counts as unset. */
export function readSettings(env: NodeJS.ProcessEnv) {
  const given = Object.keys(schema.shape).map((name) => [name, env[name]?.trim() || undefined]);
  const { data, error } = schema.safeParse(Object.fromEntries(given));
  if (!data) throw new Error(`${error.issues[0]?.path.join('')} ${error.issues[0]?.message}.`);
  return {
    port: data.PORT,
    host: data.HOST,
    databaseUrl: data.DATABASE_URL,
    dataDir: dataDirOf(env),
    publicUrl: data.STACKLEASE_URL,
    secret: data.STACKLEASE_SECRET,
    otherSecret: data.STACKLEASE_OTHER_SECRET,
    rates: { api: data.STACKLEASE_API_RATE, signIn: data.STACKLEASE_SIGN_IN_RATE },
    proxies: data.STACKLEASE_PROXIES,
    bootstrapToken: data.STACKLEASE_BOOTSTRAP_TOKEN,
    metricsToken: data.STACKLEASE_METRICS_TOKEN,
    monitorPort: data.STACKLEASE_MONITOR_PORT,
    logLevel: data.STACKLEASE_LOG_LEVEL,
    stopDelayMs: data.STACKLEASE_STOP_DELAY * 1000,
    eventRetentionSeconds: data.STACKLEASE_EVENT_RETENTION,
    allowedAddresses: data.STACKLEASE_ALLOW_ADDRESSES,
    simulatorSpeed: data.STACKLEASE_SIMULATOR_SPEED,
    simulatorJitter: data.STACKLEASE_SIMULATOR_JITTER,
    simulatorUrl: data.STACKLEASE_SIMULATOR_URL,
  };
}

const NAMES = [...Object.keys(schema.shape), 'STACKLEASE_DATA_DIR'];

/** Only near misses, since commands and other versions have settings of their own. */
export function misspeltSettings(env: NodeJS.ProcessEnv): string[] {
  return Object.keys(env)
    .filter((name) => name.startsWith('STACKLEASE') && !NAMES.includes(name))
    .flatMap((name) => {
      const meant = closestName(name, NAMES);
      return meant ? `${name} is no setting, and is ignored. Did you mean ${meant}?` : [];
    });
}
