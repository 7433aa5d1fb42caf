import { updatesStacks } from '@/lib/domain/lifecycle/status';
import type { History, Work } from '@/lib/domain/timeline/estimate';
import { isStack, type Chore } from '@/lib/domain/timeline/plan';
import type { Run } from '@/lib/domain/timeline/run';
import { samplesOf } from '@/lib/domain/timeline/samples';
import { isRealAws, type Route } from '@/lib/server/aws/route';
import type { Tx } from '@/lib/server/db/client';

/** How many of the latest samples count. */
const RECENT = { ofResource: 10, ofKind: 30 };

export interface Realm {
  realm: string;
  pace: number;
}

/** Only the targets of one realm learn from each other, so that no simulated time informs a real one. */
export function realmOf(target: Route, simulatorSpeed: number): Realm {
  if (target.simulated)
    return { realm: `simulator at ${simulatorSpeed}`, pace: 1 / simulatorSpeed };
  return { realm: isRealAws(target) ? 'aws' : `endpoint ${target.endpoint}`, pace: 1 };
}

interface SampleRow {
  own: boolean;
  key: string;
  samples: [waitMs: number, workMs: number][];
}

export async function readHistory(
  tx: Tx,
  { realm, blueprintId }: { realm: string; blueprintId: string },
  operation: Work,
  chores: Chore[],
): Promise<History> {
  const paths = chores.map(({ path }) => path);
  const kinds = chores.map(({ kind }) => kind);
  const rows = await tx.$queryRaw<SampleRow[]>`
    WITH wanted AS (SELECT * FROM unnest(${paths}::text[], ${kinds}::text[]) AS each(path, kind))
    SELECT true AS own, wanted.path AS key, json_agg(ARRAY["waitMs", "workMs"]) AS samples
    FROM wanted, LATERAL (
      SELECT "waitMs", "workMs" FROM "Timing"
      WHERE realm = ${realm} AND "blueprintId" = ${blueprintId} AND operation = ${operation}
        AND path = wanted.path AND kind = wanted.kind
      ORDER BY id DESC LIMIT ${RECENT.ofResource}
    ) recent GROUP BY wanted.path
    UNION ALL
    SELECT false, kinds.kind, json_agg(ARRAY["waitMs", "workMs"])
    FROM (SELECT DISTINCT kind FROM wanted) kinds, LATERAL (
      SELECT "waitMs", "workMs" FROM "Timing"
      WHERE realm = ${realm} AND operation = ${operation} AND kind = kinds.kind
      ORDER BY id DESC LIMIT ${RECENT.ofKind}
    ) recent GROUP BY kinds.kind`;
  const samplesBy = (isOwn: boolean) =>
    new Map(
      rows
        .filter(({ own }) => own === isOwn)
        .map(({ key, samples }) => [key, samples.map(([waitMs, workMs]) => ({ waitMs, workMs }))]),
    );
  return { byPath: samplesBy(true), byKind: samplesBy(false) };
}

export async function addToHistory(
  tx: Tx,
  jobId: string,
  blueprintId: string,
  run: Run,
): Promise<void> {
  const usual = run.kind === 'launch' ? 'create' : 'delete';
  const planned = new Map(run.plan.work.map(({ path, operation }) => [path, operation]));
  // A stack's own share of an update depends on what it had to clean up, and teaches nothing.
  const data = samplesOf(run).flatMap((sample) => {
    const operation = updatesStacks(run) ? !isStack(sample) && planned.get(sample.path) : usual;
    return operation ? { ...sample, jobId, blueprintId, realm: run.plan.realm, operation } : [];
  });
  await tx.timing.createMany({ data });
}
