import type { Environment, EnvironmentDetail } from '@/lib/contracts/environments';
import { isSuperseded } from '@/lib/domain/blueprint/launched-version';
import { hasTimeline, isActiveJob, TIMED_JOB_KINDS } from '@/lib/domain/lifecycle/status';
import type { Prisma } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { approvalsOfEnvironment } from '../approvals/view';
import type { Context } from '../context';
import { driftSummary } from '../drift/view';
import { sleepView } from '../sleep/view';
import { skippableIn } from '../updates/continue-rollback';
import { matchingRef, notFound } from './access';
import { resourcesOf } from './resources';
import { environmentInclude, environmentViewer, outputsOf, revisionSelect } from './view';

const detailInclude = {
  ...environmentInclude,
  desiredRevision: { select: { ...revisionSelect, compiled: true, found: true } },
  stacks: { orderBy: environmentInclude.stacks.orderBy, include: { resources: true } },
  drift: true,
  poolMember: { select: { pool: { select: { name: true } } } },
  approvals: { select: { id: true }, take: 1 },
} satisfies Prisma.EnvironmentInclude;

export type DetailRow = Prisma.EnvironmentGetPayload<{ include: typeof detailInclude }>;

export async function getEnvironment(context: Context, ref: string): Promise<EnvironmentDetail> {
  const row = await context.db.environment.findFirst({
    where: matchingRef(context, ref),
    include: detailInclude,
  });
  if (!row) throw await notFound(context.db, context, ref);
  const roots = row.stacks.filter(({ parentId }) => parentId === null);
  const resources = roots.flatMap((root) => resourcesOf(row, root));
  const environment = (await environmentViewer(context, [row]))({ ...row, stacks: roots });
  const timed = hasTimeline(environment.job)
    ? environment.job
    : await context.db.job.findFirstOrThrow({
        where: { environmentId: row.id, kind: { in: TIMED_JOB_KINDS } },
        orderBy: { number: 'desc' },
      });
  const running =
    isActiveJob(environment.job) &&
    (await context.db.taskRun.findFirst({
      where: { jobId: environment.job.id, status: { in: ['connecting', 'running'] } },
      select: { title: true },
    }));
  return {
    ...environment,
    found: jsonColumn(row.desiredRevision, 'found'),
    runningStep: running ? running.title : null,
    timelineJob: timed.number,
    newerVersions: await newerVersions(
      context.db,
      row.desiredRevision.version.blueprint.id,
      environment,
    ),
    skippable: (await skippableIn(context.db, row.stacks)).map(({ path }) => path),
    approvals: row.approvals.length > 0 ? await approvalsOfEnvironment(context, row.id) : [],
    pool: row.poolMember?.pool.name ?? null,
    drift: row.drift && driftSummary(row.drift),
    resources,
    sleep: sleepView(resources),
    outputDescriptions: Object.fromEntries(
      outputsOf(row).flatMap(({ key, description }) => (description ? [[key, description]] : [])),
    ),
    outputDetails: outputsOf(row).map(({ key, label = key, featured = false, masked = false }) => ({
      key,
      label,
      featured,
      masked,
    })),
    parameters: jsonColumn(row.desiredRevision, 'parameters').map(({ secret, ...shown }) => shown),
  };
}

const MAX_NEWER = 20;

/** The current version can also be an older one, after an admin has gone back to it. */
async function newerVersions(tx: Tx, blueprintId: string, { blueprint }: Environment) {
  if (!blueprint.visible || !isSuperseded(blueprint)) return [];
  const current = blueprint.currentVersion ?? 0;
  const rows = await tx.blueprintVersion.findMany({
    where: {
      blueprintId,
      publishedAt: { not: null },
      number: { gte: Math.min(blueprint.version + 1, current), lte: current },
    },
    select: { number: true, note: true },
    orderBy: { number: 'desc' },
    take: MAX_NEWER,
  });
  return rows.map(({ number, note }) => ({ version: number, note }));
}
