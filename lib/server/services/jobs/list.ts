import type { Page } from '@/lib/contracts/common';
import type { JobListQuery, ListedJob } from '@/lib/contracts/jobs';
import { sumBy } from '@/lib/domain/collections';
import { ACTIVE_JOB_STATUSES, isActiveJob } from '@/lib/domain/lifecycle/status';
import type { Prisma } from '@/lib/generated/prisma/client';
import { isAdmin, type Context } from '../context';
import { visibleTo } from '../environments/access';
import { lostContactOf } from '../environments/view';
import { NEWEST_FIRST, olderThan, readPage, timeCursor } from '../paging';
import { queuePositions } from './queue';
import { jobView } from './view';

const include = {
  requestedBy: { select: { id: true, name: true } },
  version: { select: { number: true, blueprint: { select: { slug: true, adopted: true } } } },
  environment: {
    select: {
      id: true,
      name: true,
      status: true,
      target: { select: { name: true, simulated: true } },
    },
  },
  steps: {
    select: {
      attempt: true,
      retries: true,
      stack: { select: { lostContact: true, lostContactCommand: true } },
    },
  },
} satisfies Prisma.JobInclude;

export async function listJobs(
  context: Context,
  query: JobListQuery = {},
): Promise<Page<ListedJob>> {
  const { db } = context;
  const positions = await queuePositions(db);
  const where = {
    environmentId: await visibleIds(context),
    status: query.status === 'active' ? { in: ACTIVE_JOB_STATUSES } : query.status,
    ...olderThan(query.cursor),
  };
  return readPage(query, {
    rows: (take) => db.job.findMany({ where, include, orderBy: NEWEST_FIRST, take }),
    cursorOf: timeCursor,
    view(job) {
      const {
        steps,
        version,
        environment: { target, ...environment },
      } = job;
      return {
        ...jobView(job),
        environment,
        blueprint: { slug: version.blueprint.slug, version: version.number },
        adopted: version.blueprint.adopted,
        target: target.name,
        simulated: target.simulated,
        requestedBy: job.requestedBy,
        queuePosition: positions.get(job.id) ?? null,
        attempts: 1 + sumBy(steps, ({ attempt, retries }) => attempt - 1 + retries),
        lostContact: isActiveJob(job) ? lostContactOf(steps.map(({ stack }) => stack)) : null,
      };
    },
  });
}

/** Given the predicate itself, Postgres would try it on one job after another until a page is full. */
async function visibleIds(context: Context) {
  if (isAdmin(context)) return undefined;
  const rows = await context.db.environment.findMany({
    where: visibleTo(context),
    select: { id: true },
  });
  return { in: rows.map(({ id }) => id) };
}
