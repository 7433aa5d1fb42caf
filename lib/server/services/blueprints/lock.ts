import type { Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';

export function lockBlueprint(tx: Tx, slug: string) {
  return lockKey(tx, `blueprint:${slug}`);
}
