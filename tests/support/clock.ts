import type { Portal } from './portal';
import { until } from './until';

const DEADLINES = ['leaseEndsAt', 'expiresAt', 'leaseDueAt', 'wakeAt', 'sleepAt'];

/**
 * Lets time pass at once for some environments, by moving their deadlines back. To them, the
 * portal was down meanwhile. Gives the moment at which that took effect.
 */
export async function skip(
  portal: Portal,
  ids: string | string[],
  seconds: number,
): Promise<number> {
  const span = `interval '${seconds} seconds'`;
  const chosen = `ANY('{${[ids].flat()}}')`;
  const [{ at }] = await portal.sql(`
    -- Locked first, so that a warning which a chore is just writing is moved too.
    SELECT FROM "Environment" WHERE id = ${chosen} FOR NO KEY UPDATE;
    WITH moved AS (
      UPDATE "Environment" SET ${DEADLINES.map((name) => `"${name}" = "${name}" - ${span}`)},
        "warnAt" = ARRAY(SELECT at - ${span} FROM unnest("warnAt") at), sequence = sequence + 1
      WHERE id = ${chosen} RETURNING id
    ), warnings AS (
      UPDATE "Notice" SET "expiresAt" = "expiresAt" - ${span} WHERE "environmentId" = ${chosen}
    )
    SELECT clock_timestamp() AS at, pg_notify('environment_changed', id)::text FROM moved`);
  return Number(at);
}

/** Skips to what an environment's lease has next, a warning or its end, and waits until that is dealt with. */
export async function skipToNext(portal: Portal, id: string): Promise<void> {
  const dueIn = async () =>
    (
      await portal.sql(
        `SELECT extract(epoch FROM "leaseDueAt" - now())::float8 AS s FROM "Environment" WHERE id = '${id}'`,
      )
    )[0].s;
  const dealtWith = () => until(dueIn, (seconds) => seconds === null || seconds > 0);
  const seconds = await dealtWith();
  if (seconds === null) return;
  await skip(portal, id, seconds + 0.01);
  await dealtWith();
}

/** Lives through a lease with the portal up, until it ends or waits for something. */
export async function liveOut(portal: Portal, id: string): Promise<void> {
  for (let step = 0; step < 4; step++) await skipToNext(portal, id);
}

/**
 * Lets a booking's time to start come, and leaves the booked time where it is unless one is given. It
 * takes the environment's lock, or a chore that is reviewing the booking would write the old time back.
 */
export async function startNow(portal: Portal, id: string, readyBy = '"readyBy"'): Promise<void> {
  await portal.sql(`
    UPDATE "Booking" SET "startsAt" = now(), "dueAt" = now(), "readyBy" = ${readyBy}
    WHERE "environmentId" = (SELECT id FROM "Environment" WHERE id = '${id}' FOR NO KEY UPDATE)`);
}

/** Has the chore compare a target with AWS now. The chore may not have made its row yet. */
export async function sweepNow(portal: Portal, target: string): Promise<void> {
  await portal.sql(`
    INSERT INTO "Sweep" ("targetId", "dueAt") SELECT id, now() FROM "Target" WHERE name = '${target}'
    ON CONFLICT ("targetId") DO UPDATE SET "dueAt" = now()`);
}

/** A zone in which it is about noon, so that no morning, night or change of date comes during a test. */
export function zoneAtNoon(): { timeZone: string; hoursAhead: number } {
  const hoursAhead = 12 - new Date().getUTCHours();
  // The sign in these names is the opposite of the offset's.
  return { timeZone: `Etc/GMT${hoursAhead > 0 ? '-' : '+'}${Math.abs(hoursAhead)}`, hoursAhead };
}

/** Kills and restarts the portal, and skips the seconds for which the dead process's claims would hold. */
export async function crashAndResume(portal: Portal, meanwhile = async () => {}): Promise<void> {
  await portal.kill();
  await meanwhile();
  // The embedded database is down with its portal, which frees its claims as it starts.
  if (portal.databaseUrl)
    await portal.sql(`
      UPDATE "Follower" SET "expiresAt" = now();
      UPDATE "Step" SET "claimedUntil" = now() WHERE "claimedUntil" > now();
      UPDATE "Job" SET "sweptAt" = "sweptAt" - interval '1 minute'`);
  await portal.restart();
}
