import type { Db, Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import { systemContext, type Runtime } from '../context';
import { narrowConsents } from '../updates/consent';
import { EXPIRY_LOCK, holdExpiry } from './hold';

/** Postgres's codes for a function that may not be called, does not exist or is not supported. */
const FORBIDDEN_OR_ABSENT = /\b(42501|42883|0A000)\b/;

/**
 * Holds expiry if the database is not the copy that was last seen. `filesStamp` is what the
 * embedded database's files say of that.
 */
export async function noticeRestore(runtime: Runtime, filesStamp?: string): Promise<void> {
  const { db } = runtime;
  const fingerprint = filesStamp ?? (await serverStamp(db));
  if ((await db.installation.count({ where: { fingerprint } })) > 0) return;
  const context = await systemContext(runtime);
  await db.$transaction(async (tx) => {
    await lockKey(tx, EXPIRY_LOCK);
    const { fingerprint: known } = await tx.installation.findFirstOrThrow();
    if (known === fingerprint) return;
    await tx.installation.updateMany({ data: { fingerprint } });
    if (!known) return;
    await narrowConsents(tx);
    const goesByTheClock = [
      { leaseEndsAt: { not: null } },
      { poolMember: { leftAt: null } },
      { booking: { dueAt: { not: null } } },
    ];
    const where = { status: { not: 'deleted' as const }, OR: goesByTheClock };
    if (await tx.environment.findFirst({ where })) await holdExpiry(tx, context, 'restore');
  });
}

/** Until an admin resumes expiry, since the database that was lost may have done more. */
export async function isHeldByRestore(tx: Tx): Promise<boolean> {
  return (await tx.installation.count({ where: { expiryHold: 'restore' } })) > 0;
}

/** A dump is restored into a new table, and recovery to a point in time starts a new timeline. */
async function serverStamp(db: Db): Promise<string> {
  const [{ table }] = await db.$queryRaw<[{ table: string }]>`
    SELECT concat(oid, '.', '"Installation"'::regclass::oid) AS table
    FROM pg_database WHERE datname = current_database()`;
  // Some hosted servers keep their control data to themselves.
  const [control] = await db.$queryRaw<{ cluster: string }[]>`
    SELECT concat(system_identifier, '.', timeline_id) AS cluster
    FROM pg_control_system(), pg_control_checkpoint()`.catch((error: unknown) => {
    if (!FORBIDDEN_OR_ABSENT.test(String(error))) throw error;
    return [];
  });
  return [table, control?.cluster].join('.');
}
