import type { Insights, InsightsQuery, LaunchRecord } from '@/lib/contracts/forecasts';
import { groupBy, percentile } from '@/lib/domain/collections';
import { culpritOf } from '@/lib/domain/lifecycle/cause';
import { STACK_OVERHEAD } from '@/lib/domain/timeline/estimate';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { requireVersion } from '../blueprints/versions';
import { requireAdmin, type Context } from '../context';

const LATEST = { launches: 1000, timed: 100 };
const SHOWN = 10;

type Launch = Awaited<ReturnType<typeof latestLaunches>>[number];

export async function getInsights(
  context: Context,
  slug: string,
  query: InsightsQuery = {},
): Promise<Insights> {
  requireAdmin(context, "see how a blueprint's launches went");
  const { db } = context;
  const { blueprintId } = await requireVersion(db, context, slug);
  const real = query.simulated === 'true' ? [] : await latestLaunches(db, blueprintId, false);
  const simulated = query.simulated ? query.simulated === 'true' : real.length === 0;
  const launches = simulated ? await latestLaunches(db, blueprintId, true) : real;
  return {
    slug,
    simulated,
    ...recordOf(launches),
    versions: [...groupBy(launches, ({ version }) => version.number)]
      .sort(([one], [other]) => other - one)
      .map(([version, own]) => ({ version, ...recordOf(own) })),
    slowestResources: await slowestResources(db, launches.slice(0, LATEST.timed)),
    commonestCauses: commonestCauses(launches),
  };
}

function latestLaunches(db: Tx, blueprintId: string, simulated: boolean) {
  return db.job.findMany({
    where: {
      kind: 'launch',
      finishedAt: { not: null },
      version: { blueprintId },
      environment: { target: { simulated } },
    },
    omit: { outlook: true },
    include: { version: { select: { number: true } } },
    orderBy: { createdAt: 'desc' },
    take: LATEST.launches,
  });
}

/** One that was stopped has failed too, if it had gone wrong or stalled by then. */
function hasFailed(launch: Launch): boolean {
  const cause = jsonColumn(launch, 'cause');
  const hadTrouble = cause
    ? cause.kind !== 'cancelled' || cause.logicalId !== null
    : jsonColumn(launch, 'stalls').length > 0;
  return launch.status === 'failed' || (launch.status === 'cancelled' && hadTrouble);
}

function recordOf(launches: Launch[]): LaunchRecord {
  const seconds = launches
    .filter(({ status }) => status === 'succeeded')
    .map(({ createdAt, finishedAt }) => (Number(finishedAt) - Number(createdAt)) / 1000);
  const succeeded = seconds.length;
  const failed = launches.filter(hasFailed).length;
  return {
    launches: launches.length,
    succeeded,
    failed,
    successRate: succeeded + failed > 0 ? succeeded / (succeeded + failed) : null,
    medianSeconds: percentile(seconds, 0.5) ?? null,
    p95Seconds: percentile(seconds, 0.95) ?? null,
  };
}

/** A kind starts with its resource type. */
function slowestResources(db: Tx, launches: Launch[]) {
  return db.$queryRaw<Insights['slowestResources']>`
    SELECT path AS id, split_part(kind, ' ', 1) AS "resourceType", count(*)::int AS runs,
      percentile_disc(0.5) WITHIN GROUP (ORDER BY "workMs") / 1000 AS "medianSeconds",
      percentile_disc(0.95) WITHIN GROUP (ORDER BY "workMs") / 1000 AS "p95Seconds"
    FROM "Timing"
    WHERE "jobId" = ANY(${launches.map(({ id }) => id)}::text[])
      AND kind <> ALL(${Object.values(STACK_OVERHEAD)}::text[])
    GROUP BY path, kind ORDER BY "medianSeconds" DESC, path LIMIT ${SHOWN}`;
}

function commonestCauses(launches: Launch[]): Insights['commonestCauses'] {
  const failures = launches.flatMap((launch) => {
    const cause = hasFailed(launch) && jsonColumn(launch, 'cause');
    return cause ? [{ launch, cause, resource: culpritOf(cause) ?? null }] : [];
  });
  return [...groupBy(failures, ({ cause, resource }) => `${cause.kind} ${resource}`).values()]
    .sort((one, other) => other.length - one.length)
    .slice(0, SHOWN)
    .flatMap((alike) =>
      alike.slice(0, 1).map(({ launch, cause: { kind, explanation, reason }, resource }) => ({
        kind,
        resource,
        explanation,
        count: alike.length,
        latest: { environmentId: launch.environmentId, job: launch.number, reason },
      })),
    );
}
