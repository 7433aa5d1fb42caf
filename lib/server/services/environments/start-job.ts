import type { ActionRecord } from '@/lib/domain/actions/record';
import { isTaskType } from '@/lib/domain/hosts/task';
import {
  STATUS_BY_JOB,
  type EnvironmentStatus,
  type JobKind,
  type Trigger,
} from '@/lib/domain/lifecycle/status';
import { basisOf, expectedMs } from '@/lib/domain/timeline/forecast';
import { firstOutlook } from '@/lib/domain/timeline/outlook';
import { ROOT, type JobPlan } from '@/lib/domain/timeline/plan';
import type { Prisma, StepKind } from '@/lib/generated/prisma/client';
import type { Actor } from '@/lib/server/core/actor';
import { newId, newRequestToken } from '@/lib/server/core/ids';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { wakeJob } from '@/lib/server/db/wake-ups';
import { meter } from '../cost/meter';

export interface PlannedStep {
  id: string;
  kind: StepKind;
  stackId: string;
  needs: string[];
  state?: Prisma.InputJsonObject;
}

interface JobRequest {
  environmentId: string;
  versionId: string;
  kind: JobKind;
  steps: PlannedStep[];
  /** Absent where CloudFormation has no part in the job. */
  plan?: JobPlan;
  /** Where that is not the number of resources in the plan. */
  resourceCount?: number;
  rollback?: boolean;
  trigger?: Trigger;
  /** For a job that may leave its environment as it was. */
  statusBefore?: EnvironmentStatus;
  previewId?: string;
  action?: ActionRecord;
}

export function planStep(
  kind: StepKind,
  stackId: string,
  after: { id: string }[] = [],
  state?: PlannedStep['state'],
): PlannedStep {
  return { id: newId('step'), kind, stackId, needs: after.map(({ id }) => id), state };
}

export type Root = Awaited<ReturnType<typeof remainingStacks>>[number];

/** The stacks of an environment that may still exist, but for nested ones, which go with theirs. */
export function remainingStacks(tx: Tx, environmentId: string) {
  return tx.stack.findMany({
    where: { environmentId, parentId: null, goneAt: null },
    omit: { outputs: true },
    orderBy: { key: 'asc' },
  });
}

/** Writes a job with its steps and their request tokens, and wakes a worker. Needs the row lock. */
export async function startJob(tx: Tx, actor: Actor, request: JobRequest): Promise<string> {
  const { steps, plan, resourceCount, ...columns } = request;
  const { environmentId, kind } = columns;
  const id = newId('job');
  const { _count } = await tx.environment.update({
    where: { id: environmentId },
    data: { status: STATUS_BY_JOB[kind].running },
    select: { _count: { select: { jobs: true } } },
  });
  await tx.job.createMany({
    data: {
      ...columns,
      id,
      number: _count.jobs + 1,
      requestedById: actor.id,
      ...(plan && expectationsOf(plan)),
      ...(resourceCount !== undefined && { progressTotal: resourceCount }),
    },
  });
  if (plan) await tx.plan.createMany({ data: { jobId: id, tasks: plan } });
  await addSteps(tx, { id, environmentId }, steps);
  await meter(tx, environmentId);
  return id;
}

export function expectationsOf(plan: JobPlan) {
  return {
    progressTotal: plan.work.filter(
      ({ path, isRoot, resourceType }) => path !== ROOT && !isRoot && !isTaskType(resourceType),
    ).length,
    outlook: firstOutlook(expectedMs(plan), basisOf(plan), Date.now()),
  };
}

export async function addSteps(
  tx: Tx,
  job: { id: string; environmentId: string },
  steps: PlannedStep[],
) {
  await tx.step.createMany({
    data: steps.map((step) => ({ ...step, jobId: job.id, token: newRequestToken() })),
  });
  await wakeJob(tx, job.id);
  await announceChange(tx, job.environmentId);
}
