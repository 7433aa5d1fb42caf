import { z } from 'zod';
import type { Finding } from '@/lib/domain/finding';
import { NO_EXPIRY } from '@/lib/domain/lease/limits';
import { isValidName, NAME_RULE, normalizeName } from '@/lib/domain/names';
import { readDuration } from '@/lib/domain/typed-time';

export const MAX_PAGE_SIZE = 1000;

export const nameSchema = z
  .string()
  .overwrite(normalizeName)
  .refine(isValidName, NAME_RULE)
  .describe(NAME_RULE);

export const timeSchema = z.iso.datetime();

/** Text that `read` makes a value of. */
export function typed<Value>(read: (text: string) => Value | undefined, rule: string) {
  return z
    .string(rule)
    .max(100)
    .transform((text, context) => {
      const value = read(text);
      if (value === undefined) context.addIssue(rule);
      return value ?? z.NEVER;
    });
}

/** In seconds. */
export const durationSchema = typed((text) => {
  const seconds = readDuration(text);
  return seconds && seconds < 2 ** 31 ? seconds : undefined;
}, 'Give a duration with its unit, such as 90m, 8h or 30d. There is none for months.');

/** A number passes here, so that it is refused with the range that the environment allows. */
export const ttlSchema = z
  .union([z.string().max(100), z.number()], 'Give a duration such as 90m, 8h or 1d 12h.')
  .transform(String)
  .describe(`A duration such as \`8h\`, counted from now. An admin may give \`${NO_EXPIRY}\`.`);

/** A yes or no in a query string. */
export const switchSchema = z.enum(['true', 'false']).transform((text) => text === 'true');

export const environmentRefSchema = z.object({ id: z.string(), name: z.string() });

export const withinSchema = z
  .string()
  .optional()
  .describe('In a nested stack: the logical ids that lead to it, such as `App.Jobs`.');

/** A logical id, after those of the nested stacks that it is in: `App.Jobs.Queue`. */
export const resourcePathSchema = z.string().trim().min(1).max(2000);

/** A count that Postgres's `integer` can hold, from a query string. */
export const countSchema = z.coerce.number<number | string>().int().min(0).max(2_147_483_647);

export const pageQuerySchema = z.object({
  cursor: z.string().max(400).optional().describe('The `nextCursor` of the page before.'),
  limit: countSchema.min(1).max(MAX_PAGE_SIZE).optional(),
});
export type PageQuery = z.output<typeof pageQuerySchema>;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

export const findingSchema = z
  .object({
    severity: z.enum(['error', 'warning', 'info']),
    code: z.string(),
    message: z.string(),
    file: z.string().optional(),
    line: z.int().optional(),
    column: z.int().optional(),
    endLine: z.int().optional(),
    endColumn: z.int().optional().describe('Just past the token at fault.'),
    path: z.string().optional().describe('The keys that lead to it in its file, between slashes.'),
    input: z.string().optional().describe('The template parameter at fault.'),
    field: z.string().optional().describe('The request field at fault, if not a parameter.'),
    suggestion: z.string().optional(),
    replacement: z.string().optional().describe('Text that mends it in place of the token.'),
    waived: z.string().optional().describe('The reason for which an admin accepted it.'),
  })
  .meta({ id: 'Finding' }) satisfies z.ZodType<Finding>;
