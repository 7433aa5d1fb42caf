import { MINUTE_MS } from '@/lib/domain/duration';
import type { Db } from '@/lib/server/db/client';

export const UPKEEP_INTERVAL_MS = 5 * MINUTE_MS;

/** PGlite neither vacuums nor checkpoints by itself, so its files would only ever grow. */
export async function tidyEmbeddedDatabase(db: Db): Promise<void> {
  await db.$executeRaw`VACUUM (ANALYZE)`;
  await db.$executeRaw`CHECKPOINT`;
}
