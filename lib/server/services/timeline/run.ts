import {
  isInFamily,
  MAIN_STACK,
  pathOf,
  rootHolding,
  withinOf,
} from '@/lib/domain/lifecycle/nested';
import { DETAILS } from '@/lib/domain/lifecycle/stack';
import { updatesStacks, type JobKind } from '@/lib/domain/lifecycle/status';
import { taskEvents, withWholeAsRoot } from '@/lib/domain/timeline/composed-events';
import { ROOT, type JobPlan } from '@/lib/domain/timeline/plan';
import { clockSkew, type Run } from '@/lib/domain/timeline/run';
import { tracksOf, type TimedEvent } from '@/lib/domain/timeline/tracks';
import type { Prisma, StepKind } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { updateEvents } from './update-events';

export const runInclude = {
  plan: true,
  version: { select: { blueprintId: true } },
  steps: {
    orderBy: { stack: { createdAt: 'desc' } },
    include: {
      stack: { select: { environmentId: true, revisionId: true, key: true, acceptedAt: true } },
    },
  },
} satisfies Prisma.JobInclude;

export type JobWithPlan = Prisma.JobGetPayload<{ include: typeof runInclude }>;

/** For a job from before there were plans. */
const NO_PLAN: JobPlan = { realm: '', pace: 1, work: [] };

export function findJobWithPlan(tx: Tx, id: string): Promise<JobWithPlan> {
  return tx.job.findUniqueOrThrow({ where: { id }, include: runInclude });
}

export function planOf({ plan }: Pick<JobWithPlan, 'plan'>): JobPlan {
  return plan ? jsonColumn(plan, 'tasks') : NO_PLAN;
}

const MAIN_STEPS: Partial<Record<JobKind, StepKind[]>> = {
  launch: ['create_stack'],
  teardown: ['delete_stack'],
  update: ['update_stack', 'create_stack', 'delete_stack', 'set_up'],
  rollback: ['continue_rollback', 'update_stack', 'delete_stack'],
  adopt: ['read_history'],
};

/** The steps that do what the job is for, those of the newest stacks first. */
export function mainSteps({ kind, steps }: JobWithPlan) {
  return steps.filter((step) => MAIN_STEPS[kind]?.includes(step.kind));
}

/** The root stack in which a job works on what is at a path. */
export function rootOf(job: JobWithPlan, path: string) {
  return rootHolding(
    mainSteps(job).map(({ stack }) => stack),
    path,
  );
}

export async function runOf(tx: Tx, job: JobWithPlan, now: Date): Promise<Run> {
  const { kind, status } = job;
  const plan = planOf(job);
  const startedAt = plan.startsAt ?? job.createdAt.getTime();
  const endedAt = job.finishedAt?.getTime();
  const events = await eventsOf(tx, job);
  const steps = mainSteps(job);
  const stepAt = (path: string) =>
    steps.find(({ stack }) => (withinOf(stack.key) ?? ROOT) === path);
  const opening = OPENINGS[kind];
  const first = events.find((event) => event.status === opening && stepAt(event.path));
  const step = first && stepAt(first.path);
  const acceptedAt = (kind === 'launch' ? step?.stack.acceptedAt : step?.acceptedAt) ?? now;
  const skew = first ? clockSkew(first.at, startedAt, acceptedAt.getTime()) : 0;
  const shifted = events.map((event) => ({ ...event, at: event.at - skew }));

  const hasTasks = job.steps.some((each) => each.kind === 'set_up');
  const isOneStack = job.steps.every(({ stack }) => stack.key === MAIN_STACK);
  // Of several stacks, only the one that fails rolls back.
  const rollsBack = updatesStacks(job)
    ? events.some(({ stage }) => stage === 'undoing')
    : kind === 'launch' &&
      job.cause !== null &&
      job.rollback &&
      (steps.length < 2 || job.cancelRequested);
  const runs = hasTasks
    ? await tx.taskRun.findMany({ where: { jobId: job.id }, omit: { output: true } })
    : [];
  const all =
    isOneStack && !hasTasks
      ? shifted
      : withWholeAsRoot([...shifted, ...taskEvents(runs)], { kind, status, endedAt, rollsBack });
  return {
    kind,
    status,
    plan,
    tracks: tracksOf(kind, all, endedAt),
    startedAt,
    endedAt,
    skewMs: skew,
    now: all.reduce((latest, { at }) => Math.max(latest, at), now.getTime()),
    rollsBack,
  };
}

const OPENINGS: Partial<Record<JobKind, string>> = {
  launch: 'CREATE_IN_PROGRESS',
  teardown: 'DELETE_IN_PROGRESS',
  update: 'UPDATE_IN_PROGRESS',
  rollback: 'UPDATE_ROLLBACK_IN_PROGRESS',
};

/** An adopted stack's history is no work of the job that has read it. */
async function eventsOf(tx: Tx, job: JobWithPlan): Promise<TimedEvent[]> {
  if (updatesStacks(job)) return updateEvents(tx, job);
  return job.kind === 'launch' || job.kind === 'teardown' ? timedEvents(tx, job) : [];
}

type EventGroup = Omit<TimedEvent, 'path' | 'at' | 'replaced'> & {
  key: string;
  revisionId: string;
  stackLevel: boolean;
  logicalId: string;
  first: number;
  last: number;
};

/** Of a resource's events of one status only the first and last matter, however many there are. */
async function timedEvents(tx: Tx, job: JobWithPlan): Promise<TimedEvent[]> {
  const groups = await tx.$queryRaw<EventGroup[]>`
    SELECT stack.key, stack."revisionId", alike.* FROM (
      SELECT "stackId", "stackLevel", "logicalId", status,
        detail IS NOT DISTINCT FROM ${DETAILS.stabilising} AS stabilising,
        (extract(epoch FROM min(at)) * 1000)::float8 AS first,
        (extract(epoch FROM max(at)) * 1000)::float8 AS last,
        max(reason) AS reason, max("physicalId") AS "physicalId", max("resourceType") AS "resourceType"
      FROM "Event" WHERE "jobId" = ${job.id} AND "awsEventId" IS NOT NULL AND "logicalId" <> ''
      GROUP BY 1, 2, 3, 4, 5
    ) alike JOIN "Stack" stack ON stack.id = alike."stackId"
    WHERE NOT alike."stackLevel" OR stack."parentId" IS NULL
    ORDER BY first`;
  const launched = mainSteps(job).map(({ stack }) => stack);
  return groups.flatMap(({ key, revisionId, stackLevel, logicalId, first, last, ...facts }) => {
    const within = withinOf(key);
    const path = stackLevel ? (within ?? ROOT) : pathOf({ within, logicalId });
    const isLaunched = launched.some(
      (root) => root.revisionId === revisionId && isInFamily(key, root.key),
    );
    const replaced = job.kind === 'launch' && !isLaunched;
    return [...new Set([first, last])].map((at) => ({ ...facts, path, at, replaced }));
  });
}
