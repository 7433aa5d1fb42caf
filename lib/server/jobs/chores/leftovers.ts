import { MINUTE_MS } from '@/lib/domain/duration';
import { BUCKET } from '@/lib/domain/teardown/receipt';
import { isAwsFailure, isRefused } from '@/lib/server/aws/failure';
import { databaseNow, later } from '@/lib/server/db/clock';
import type { Runtime } from '@/lib/server/services/context';
import { objectionTo } from '@/lib/server/services/leftovers/objection';
import { leftoverInclude, type LeftoverRow } from '@/lib/server/services/leftovers/rows';
import { checkLine } from '@/lib/server/services/teardown/check-line';

const AT_ONCE = 5;
const CLAIM_MS = 60_000;
const TURN_MS = 5000;
const LOOK_AGAIN_MS = 5000;
/** For how long a removal outlasts calls that get no answer. */
const PATIENCE_MS = 10 * MINUTE_MS;

type Turn = { againInMs: number } | { trouble: string; isPassing?: boolean } | 'gone';

/** Reads again what outlived a teardown, and deletes what someone has asked to have deleted. */
export async function tendLeftovers(runtime: Runtime): Promise<boolean> {
  const { db } = runtime;
  const now = await databaseNow(db);
  const due = await db.receiptLine.findMany({
    where: { dueAt: { lte: now }, environment: { status: 'deleted' } },
    include: leftoverInclude,
    orderBy: { dueAt: 'asc' },
    take: AT_ONCE,
  });
  await Promise.all(
    due.map(async (row) => {
      const { count } = await db.receiptLine.updateMany({
        where: { id: row.id, dueAt: row.dueAt },
        data: { dueAt: later(now, CLAIM_MS) },
      });
      if (count > 0)
        await (row.removingSince ? advanceRemoval(runtime, row) : checkLine(runtime, row));
    }),
  );
  return due.length > 0;
}

async function advanceRemoval(runtime: Runtime, row: LeftoverRow): Promise<void> {
  const turn = await remove(runtime, row).catch((error: unknown): Turn => {
    if (!isAwsFailure(error)) throw error;
    return { trouble: error.message, isPassing: !isRefused(error) };
  });
  if (turn === 'gone') return;
  const now = await databaseNow(runtime.db);
  const isPatient = Number(now) - Number(row.removingSince) < PATIENCE_MS;
  const data =
    'trouble' in turn && !(turn.isPassing && isPatient)
      ? { removingSince: null, removalError: turn.trouble }
      : { dueAt: later(now, 'againInMs' in turn ? turn.againInMs : LOOK_AGAIN_MS) };
  await runtime.db.receiptLine.updateMany({ where: { id: row.id }, data });
}

/** It is said to be gone only once a read shows that. */
async function remove(runtime: Runtime, row: LeftoverRow): Promise<Turn> {
  const { resources } = runtime.aws.cloudOf(row.environment.target);
  // Its name may have passed to something else, which must not be deleted in its place.
  const sighting = await checkLine(runtime, row);
  if (sighting.exists === false) return 'gone';
  if (sighting.exists === undefined)
    return { trouble: sighting.why, isPassing: sighting.isPassing };
  const objection = await objectionTo(runtime, row);
  if (objection) return { trouble: objection };

  const until = Date.now() + TURN_MS;
  while (row.resourceType === BUCKET && (await resources.emptySome(row)).left !== 'none') {
    if (Date.now() > until) return { againInMs: 0 };
  }
  await resources.remove(row);
  return (await checkLine(runtime, row)).exists === false ? 'gone' : { againInMs: LOOK_AGAIN_MS };
}
