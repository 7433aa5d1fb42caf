import { LRUCache } from 'lru-cache';
import type { BlueprintContents } from '@/lib/domain/blueprint/files';
import { sumBy } from '@/lib/domain/collections';
import { invalidInput } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Validator } from '@/lib/validator/types';

interface Reader {
  db: Tx;
  validator: Validator;
}

/** Versions never change, so what was parsed stays true. The size counts characters of source. */
const parsed = new LRUCache<string, BlueprintContents, Reader & { id: string }>({
  maxSize: 4_000_000,
  sizeCalculation: ({ templates, scripts }) =>
    sumBy([...templates.values()], ({ text }) => text.length) +
    sumBy([...scripts.values()], (text) => text.length),
  ignoreFetchAbort: true,
  async fetchMethod(_hash, _stale, { context: { db, validator, id } }) {
    const row = await db.blueprintVersion.findUniqueOrThrow({
      where: { id },
      select: { files: true },
    });
    const { contents, findings } = await validator.read(jsonColumn(row, 'files'));
    if (!contents) throw invalidInput(findings);
    return contents;
  },
});

export function rememberContents(hash: string, contents: BlueprintContents): void {
  parsed.set(hash, contents);
}

/** A large version can take seconds to read, so this is not for use inside a transaction. */
export function contentsOf(
  { db, validator }: Reader,
  { id, hash }: { id: string; hash: string },
): Promise<BlueprintContents> {
  return parsed.forceFetch(hash, { context: { db, validator, id } });
}
