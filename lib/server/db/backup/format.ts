import type { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';

/**
 * A backup is gzipped JSON lines: this header, then for each table a `Section` and its rows as
 * arrays of Postgres's own text, and last `END`. Gzip's checksum guards it all.
 */
export const headerSchema = z.object({
  format: z.literal('stacklease-backup'),
  layout: z.literal(1),
  version: z.string(),
  madeAt: z.iso.datetime(),
  installationId: z.string(),
  keyId: z.string(),
  migrations: z.array(z.string()),
  sequences: z.record(z.string(), z.string()),
});
export type Header = z.infer<typeof headerSchema>;

const sectionSchema = z.object({ table: z.string(), columns: z.array(z.string()) });
export type Section = z.infer<typeof sectionSchema>;

export const END = '{"end":true}';

/** How much of a table is in memory at once. */
export const BATCH = { characters: 1_000_000, rows: 2000 };

export interface Batch extends Section {
  /** Each is the JSON of one row. */
  rows: string[];
}

export interface Tally {
  tables: number;
  rows: number;
}

const NO_BACKUP = 'This is not a file that "stacklease backup" made.';
const CUT_SHORT = 'The backup is cut short, so copy it again or use another.';
export const DAMAGED = 'The backup is damaged, so copy it again or use another.';

export function newerBackup(version: unknown): Error {
  return new Error(
    `A newer Stacklease (${version}) made this backup, so restore it with that version or later.`,
  );
}

/** Reads the header at once. The batches end in an error unless the whole file is sound. */
export async function readBackup(file: Readable) {
  const lines = linesOf(file);
  const first = jsonOf((await lines.next()).value ?? '');
  if (first?.format !== headerSchema.shape.format.value) throw new Error(NO_BACKUP);
  if (first.layout !== headerSchema.shape.layout.value) throw newerBackup(first.version);
  const { data: header } = headerSchema.safeParse(first);
  if (!header) throw new Error(DAMAGED);
  return { header, batches: batchesOf(lines) };
}

async function* batchesOf(lines: AsyncIterable<string>): AsyncGenerator<Batch> {
  let section: Section | undefined;
  let rows: string[] = [];
  let size = 0;
  let hasEnded = false;
  for await (const line of lines) {
    const isRow = line.startsWith('[');
    if (hasEnded || (isRow && !section)) throw new Error(DAMAGED);
    if (section && (!isRow || size > BATCH.characters || rows.length >= BATCH.rows)) {
      yield { ...section, rows };
      rows = [];
      size = 0;
    }
    if (isRow) {
      rows.push(line);
      size += line.length;
    } else if (line === END) hasEnded = true;
    else section = sectionSchema.safeParse(jsonOf(line)).data;
  }
  if (!hasEnded) throw new Error(CUT_SHORT);
}

/** Not `readline`, which also ends a line at U+2028, and JSON leaves that as it is. */
async function* linesOf(file: Readable): AsyncGenerator<string, undefined> {
  const text = file.pipe(createGunzip({ chunkSize: 256 * 1024 })).setEncoding('utf8');
  file.on('error', (error) => text.destroy(error));
  let begun = '';
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      const lines = chunk.split('\n');
      lines[0] = begun + lines[0];
      begun = lines.pop() ?? '';
      yield* lines;
    }
  } catch (cause) {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    if (!code.startsWith('Z_')) throw cause;
    const fault = message === 'incorrect header check' ? NO_BACKUP : DAMAGED;
    throw new Error(code === 'Z_BUF_ERROR' ? CUT_SHORT : fault, { cause });
  }
}

function jsonOf(line: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(line) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}
