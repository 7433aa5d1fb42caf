import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { followEnvironment } from '@/lib/client/streams';
import type { Figure } from '../report';
import { onInstallation, range } from './installation';

const [QUIET, BUSY, VIEWERS] = [90, 10, 10];

export const measureStreams = onInstallation(
  async ({ target, launch, outcomes, webs, sql }): Promise<Figure[]> => {
    const watching = new AbortController();
    setMaxListeners(Infinity, watching.signal);
    const delivered = [];
    async function view({ id, lastEventId }) {
      const streams = range(VIEWERS).map(
        (viewer) =>
          new Promise((opened) => {
            let isOpen = false;
            void followEnvironment(webs[viewer % 2].api, {
              ...{ id, after: lastEventId, signal: watching.signal },
              // What was stored before a stream opened is history.
              onEvent: (event) =>
                isOpen && delivered.push({ key: `${id}:${event.id}`, at: Date.now() }),
              onEnvironment: () => opened((isOpen = true)),
            });
          }),
      );
      await Promise.all(streams);
    }

    try {
      const [quick, slow] = [[], []];
      while (quick.length < 5) quick.push(await target(0));
      while (slow.length < BUSY) slow.push(await target(60));
      for (const number of range(QUIET)) await launch(quick[number % quick.length], number);
      await outcomes();
      for (const quiet of await sql('SELECT id, "lastEventId" FROM "Environment"'))
        await view(quiet);
      for (const [number, rig] of slow.entries()) {
        await view(await launch(rig, number));
        await sleep(1000);
      }
      await outcomes();
      await sleep(2000);
    } finally {
      watching.abort();
    }
    const rows = await sql(
      `SELECT "environmentId" || ':' || id AS key, pg_xact_commit_timestamp(xmin) AS at FROM "Event"`,
    );
    const storedAt = new Map(rows.map(({ key, at }) => [key, Number(at)]));
    return [
      {
        name: 'Event stored until delivered',
        unit: 'ms',
        goal: 250,
        samples: delivered.map(({ key, at }) => at - storedAt.get(key)),
      },
    ];
  },
);
