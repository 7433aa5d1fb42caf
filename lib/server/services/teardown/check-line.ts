import {
  afterSighting,
  nextCheckMs,
  type Line,
  type Sighting,
} from '@/lib/domain/teardown/receipt';
import { isAwsFailure, isRefused } from '@/lib/server/aws/failure';
import type { Cloud } from '@/lib/server/aws/types';
import { newId } from '@/lib/server/core/ids';
import { announceChange } from '@/lib/server/db/changes';
import type { Db } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import type { Runtime } from '../context';
import type { LeftoverRow } from '../leftovers/rows';
import { offspringOf } from './offspring';
import { sight } from './sight';

const UNLISTED = 'Its snapshots could not be listed, so one may remain.';

/** Reads a line's resource, adds a line for each thing that it has left, and sets the next read. */
export async function checkLine({ db, aws }: Runtime, row: LeftoverRow): Promise<Sighting> {
  const { id, environmentId, stackId, logicalId, environment } = row;
  const cloud = aws.cloudOf(environment.target);
  const sighting = await sight(db, cloud, row);
  // A failed read takes nothing from what an earlier one showed.
  const { outcome, verified, note } =
    sighting.exists === undefined && row.verified ? row : afterSighting(row, sighting);
  const search =
    outcome === 'deleted' && !row.searched ? await searchAfter(db, cloud, row) : undefined;

  const now = await databaseNow(db);
  const ageMs = Number(now) - Number(row.createdAt);
  const timesOf = (line: Pick<Line, 'outcome'>, mayYetTell: boolean) => {
    const pauseMs = nextCheckMs(line.outcome, mayYetTell, ageMs);
    return { checkedAt: now, dueAt: pauseMs === undefined ? null : later(now, pauseMs) };
  };
  const isShown = environment.status === 'deleted';
  const hasGone = isShown && row.outcome !== 'deleted' && outcome === 'deleted';
  const mayYetTell = Boolean(
    (sighting.exists === undefined && sighting.isPassing) || search?.mayYetTell,
  );
  await db.$transaction(async (tx) => {
    if (isShown && (search || outcome !== row.outcome || verified !== row.verified))
      await announceChange(tx, environmentId);
    await tx.receiptLine.createMany({
      data: (search?.found ?? []).map((each) => ({
        id: newId('left'),
        environmentId,
        stackId,
        logicalId,
        madeBy: now,
        ...each,
        ...timesOf(each, false),
      })),
      skipDuplicates: true,
    });
    await tx.receiptLine.updateMany({
      // Someone may have asked for its removal meanwhile.
      where: { id, removingSince: row.removingSince },
      data: {
        outcome,
        verified,
        note,
        ...timesOf({ outcome }, mayYetTell),
        ...(hasGone && {
          note: 'It outlived the teardown, and has gone since.',
          removingSince: null,
          removalError: null,
        }),
        ...(search && (search.found ? { searched: true } : { note: UNLISTED })),
      },
    });
  });
  return sighting;
}

async function searchAfter(db: Db, cloud: Cloud, row: LeftoverRow) {
  try {
    return { found: await offspringOf(db, cloud, row) };
  } catch (error) {
    if (!isAwsFailure(error)) throw error;
    return { mayYetTell: !isRefused(error) };
  }
}
