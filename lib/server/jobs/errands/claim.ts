import { databaseNow, later } from '@/lib/server/db/clock';
import type { Runtime } from '@/lib/server/services/context';
import { CLAIM_MS, whileRenewing } from '../renewing';

/** Sets an errand's due time if it matches, and counts whether it did. */
type Postpone = (args: {
  where: { dueAt: Date | { lte: Date } };
  data: { dueAt: Date };
}) => Promise<{ count: number }>;

/** Runs a write with the due time that the row has while the claim holds. No renewal comes between. */
export type Fenced = <T>(write: (dueAt: Date) => Promise<T>) => Promise<T>;

/** Takes a row that is due by putting its time off, and does so again for as long as the turn lasts. */
export async function withErrand(
  runtime: Runtime,
  postpone: Postpone,
  turn: (fenced: Fenced) => Promise<void>,
): Promise<void> {
  const now = await databaseNow(runtime.db);
  let dueAt = later(now, CLAIM_MS);
  if ((await postpone({ where: { dueAt: { lte: now } }, data: { dueAt } })).count === 0) return;

  let lastWrite: Promise<unknown> = Promise.resolve();
  const fenced: Fenced = (write) => {
    const writing = lastWrite.then(() => write(dueAt));
    lastWrite = writing.catch(() => {});
    return writing;
  };
  async function renew(held: Date) {
    const next = later(await databaseNow(runtime.db), CLAIM_MS);
    const { count } = await postpone({ where: { dueAt: held }, data: { dueAt: next } });
    if (count > 0) dueAt = next;
    return count > 0;
  }
  await whileRenewing(
    runtime,
    () => fenced(renew),
    () => turn(fenced),
  );
}
