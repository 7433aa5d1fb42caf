import type { Page } from '@/lib/contracts/common';
import type { StepOutput, StepRun } from '@/lib/contracts/hosts';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import type { Job, TaskRun } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import type { Context } from '../context';
import { environmentIdOf } from '../environments/access';
import { noSuchJob } from '../timeline/access';

/** The job of this number, or else the latest that has run anything on hosts or is a launch. */
async function requireLaunch(
  context: Context,
  ref: string,
  number: number | undefined,
): Promise<Job> {
  const environmentId = await environmentIdOf(context.db, context, ref);
  const job = await context.db.job.findFirst({
    where: {
      environmentId,
      ...(number
        ? { number }
        : { OR: [{ kind: 'launch' }, { kind: 'adopt' }, { runs: { some: {} } }] }),
    },
    orderBy: { number: 'desc' },
  });
  if (!job) throw noSuchJob(ref, number);
  return job;
}

function runView(job: Job, row: Omit<TaskRun, 'output'>): StepRun {
  const {
    path,
    taskId,
    title,
    host,
    status,
    attempt,
    note,
    exitCode,
    outputLength,
    startedAt,
    endedAt,
  } = row;
  const isCutOff = !endedAt && (!isActiveJob(job) || job.cancelRequested);
  return {
    id: path,
    step: taskId,
    title,
    host,
    attempt,
    exitCode,
    outputLength,
    status: isCutOff ? 'cancelled' : status,
    note: isCutOff ? null : note,
    startedAt: startedAt?.toISOString() ?? null,
    endedAt: endedAt?.toISOString() ?? null,
  };
}

export async function listSteps(
  context: Context,
  ref: string,
  number?: number,
): Promise<Page<StepRun>> {
  const job = await requireLaunch(context, ref, number);
  const rows = await context.db.taskRun.findMany({
    where: { jobId: job.id },
    omit: { output: true },
    orderBy: { position: 'asc' },
  });
  return { items: rows.map((row) => runView(job, row)), nextCursor: null };
}

export async function getStepOutput(
  context: Context,
  ref: string,
  path: string,
  { job: number, after = 0 }: { job?: number; after?: number },
): Promise<StepOutput> {
  const job = await requireLaunch(context, ref, number);
  const row = await context.db.taskRun.findFirst({ where: { jobId: job.id, path } });
  if (!row) throw new Refusal('not_found', `That job has no step or probe with the id ${path}.`);
  const dropped = row.outputLength - row.output.length;
  const from = Math.min(Math.max(after, dropped), row.outputLength);
  return { ...runView(job, row), from, output: row.output.slice(from - dropped).toWellFormed() };
}
