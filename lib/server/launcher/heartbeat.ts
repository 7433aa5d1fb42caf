import { hostname } from 'node:os';
import { HOUR_MS } from '@/lib/domain/duration';
import { newId } from '@/lib/server/core/ids';
import { pause, repeat } from '@/lib/server/core/repeat';
import { databaseNow, later } from '@/lib/server/db/clock';
import { migrationsIn } from '@/lib/server/db/migrate';
import { HEARTBEAT_EVERY_MS } from '@/lib/server/db/processes';
import type { Runtime } from '@/lib/server/services/context';
import { version } from '@/package.json';
import { ownFiles } from './package-files';

const FORGET_AFTER_MS = HOUR_MS;

/** Tells the other processes of this one, for the check-up and the metrics. Gives what ends that. */
export async function startHeartbeat(
  { db, keyring, publicUrl, embedded, log }: Runtime,
  parts: { serves: boolean; works: boolean },
): Promise<() => Promise<void>> {
  const id = newId('prc');
  const migrations = (await migrationsIn(ownFiles().migrations)).length;
  const about = { host: hostname(), version, publicUrl, keyId: keyring.keyId, migrations };

  async function beat() {
    const before = Date.now();
    const seenAt = await databaseNow(db);
    const least = before - Number(seenAt);
    const most = Date.now() - Number(seenAt);
    // A slow answer must not pass for a wrong clock, so this is the least that it can be off by.
    const state = { ...about, ...parts, seenAt, clockAheadMs: Math.min(Math.max(0, least), most) };
    await db.process.upsert({ where: { id }, create: { id, ...state }, update: state });
  }

  const lastSeen = later(await databaseNow(db), -FORGET_AFTER_MS);
  await db.process.deleteMany({ where: embedded ? {} : { seenAt: { lt: lastSeen } } });
  await beat();
  const stopping = new AbortController();
  const { signal } = stopping;
  const onError = (error: unknown) => log.warn({ reason: String(error) }, 'A heartbeat was missed');
  const beating = pause(HEARTBEAT_EVERY_MS, signal).then(() =>
    repeat({ everyMs: HEARTBEAT_EVERY_MS, signal, onError }, beat),
  );
  return async () => {
    stopping.abort();
    await beating;
    await db.process.deleteMany({ where: { id } }).catch(onError);
  };
}
