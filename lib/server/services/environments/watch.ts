import { MAX_PAGE_SIZE } from '@/lib/contracts/common';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import { Doorbell } from '@/lib/server/core/repeat';
import { ACCESS_CHANGED } from '@/lib/server/db/changes';
import type { Db } from '@/lib/server/db/client';
import type { Context } from '../context';
import { withCurrentTeams } from '../teams/visibility';
import { environmentIdOf, visibleTo } from './access';
import { getEnvironment } from './get';
import { eventsAfter } from './list-events';

/** Also how long a notification that was lost unnoticed can keep a watcher waiting. */
const REFRESH_MS = 10_000;

export interface Message {
  name: string;
  /** What a client sends back to resume after this message. */
  id?: number;
  data: unknown;
}

/** Runs until the signal aborts. */
export type Watch = (signal: AbortSignal) => AsyncGenerator<Message>;

/** Gives the events after `after` and then the environment, and the same again on each change. */
export async function watchEnvironment(context: Context, ref: string, after = 0): Promise<Watch> {
  const { db, changes } = context;
  const id = await environmentIdOf(db, context, ref);

  return async function* (signal) {
    const changed = new Doorbell();
    const unsubscribe = changes.subscribe(
      (changedId) => [id, ACCESS_CHANGED].includes(changedId ?? id) && changed.ring(),
    );
    let lastEventId = after;
    let sent: string | undefined;
    try {
      while (!signal.aborted) {
        const environment = await getEnvironment(await withCurrentTeams(context), id);
        while (lastEventId < environment.lastEventId) {
          const take = Math.min(environment.lastEventId - lastEventId, MAX_PAGE_SIZE);
          // Old events may have been deleted, so the next ones need not have the next ids.
          const window = { id: { gt: lastEventId, lte: lastEventId + take } };
          for (const event of await eventsAfter(db, id, lastEventId, take, window)) {
            yield { name: 'event', id: event.id, data: event };
          }
          lastEventId += take;
        }
        // Joining or leaving a team changes the last two, and no row of the environment.
        const state = [
          environment.sequence,
          environment.access,
          environment.blueprint.visible,
        ].join();
        if (state !== sent) yield { name: 'environment', data: environment };
        sent = state;

        do {
          if (isActiveJob(environment.job)) await markWatched(db, id);
        } while (
          !(await changed.wait(REFRESH_MS, signal)) &&
          !signal.aborted &&
          (await isUnchanged(context, environment))
        );
      }
    } finally {
      unsubscribe();
    }
  };
}

/** Far cheaper than reading it whole, which a thousand quiet streams would do a hundred times a second. */
async function isUnchanged(context: Context, { id, sequence }: { id: string; sequence: number }) {
  const where = { id, sequence, ...visibleTo(await withCurrentTeams(context)) };
  return (await context.db.environment.count({ where })) > 0;
}

/** Puts the environment's stacks ahead in the follower's queue. A viewer causes no calls itself. */
async function markWatched(db: Db, environmentId: string): Promise<void> {
  await db.$executeRaw`
    UPDATE "Stack" SET "watchedUntil" = now() + interval '25 seconds', "nextReadAt" = least("nextReadAt", now())
    WHERE "environmentId" = ${environmentId} AND "goneAt" IS NULL
      AND ("watchedUntil" IS NULL OR "watchedUntil" < now() + interval '15 seconds')`;
}
