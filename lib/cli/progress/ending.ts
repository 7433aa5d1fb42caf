import { leavable } from '@/lib/client/teardown';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { duration } from '@/lib/domain/duration';
import { canKeep, canRerun, type JobKind } from '@/lib/domain/lifecycle/status';
import { EXIT_CODES } from '../exit';
import { pagePath, targetLabel } from '../output/environment';
import { causeLines, evidenceSections, leftoverSection } from '../output/job';
import { colorsFor, printJson, warn } from '../output/print';
import { harmless, indent } from '../output/text';
import { rerunAdvice, standingAfterUpdate } from '../output/recovery';
import type { Portal } from '../remote';
import { watchJob, type Ending } from './watch-job';

const EVIDENCE_LINES = 20;

const AFTER_FAILURE: Record<JobKind, (environment: EnvironmentDetail) => string> = {
  launch: ({ name, status, job, stacks }) =>
    [
      canRerun({ status, job }) && rerunAdvice(name),
      `Mend the cause and run the command again, or give up with "stacklease down ${name}".`,
      job.cause?.operation === 'create' &&
        stacks.some(({ status }) => status === 'ROLLBACK_COMPLETE') &&
        'With --no-rollback, a failed launch keeps its resources for you to inspect.',
      !job.rollback &&
        stacks.some(({ status }) => status === 'CREATE_FAILED') &&
        'Rollback was off, so what was created is still there.',
    ]
      .filter(Boolean)
      .join(' '),
  teardown(environment) {
    const { name } = environment;
    if (canKeep(environment))
      return `Nothing was deleted. Mend the cause and run the command again, or keep it with "stacklease cancel ${name}".`;
    const stuck = leavable(environment).join(',');
    const orElse = `, or leave what is stuck behind with "stacklease down ${name} --retain ${stuck}", or with --force`;
    return `Mend the cause and run the command again${stuck ? orElse : ''}.`;
  },
  sleep: ({ name }) =>
    `Run the command again, or start what has stopped with "stacklease wake ${name}".`,
  wake: () => 'Mend the cause and run the command again.',
  update: standingAfterUpdate,
  rollback: standingAfterUpdate,
  adopt: ({ name }) =>
    `Its stack is untouched. To adopt it afresh, first run "stacklease release ${name}".`,
  action: () => 'Mend the cause and run the command again.',
};

/** Says why a job was not seen to succeed, and sets the exit code. */
export function reportSetback(portal: Portal, kind: JobKind, ending: Ending): void {
  process.exitCode = ending.outcome === 'interrupted' ? EXIT_CODES.interrupted : EXIT_CODES.failure;
  warn([...describeSetback(kind, harmless(ending)), portal.baseUrl + pagePath(ending.environment)]);
  if (portal.json) printJson(ending.environment);
}

export function describeSetback(
  kind: JobKind,
  { outcome, environment, timeline }: Ending,
): string[] {
  const { red } = colorsFor(process.stderr);
  const { id, name, job } = environment;
  const subject = `The ${kind === 'adopt' ? 'adoption' : kind} of ${name} on ${targetLabel(environment)}`;
  if (outcome === 'interrupted') {
    return [
      `Stopped watching. ${subject} goes on.`,
      `Follow it with: stacklease events ${id} --follow`,
    ];
  }
  if (outcome === 'waiting') return [`${subject} waits for a yes: stacklease show ${id}`];
  if (outcome === 'superseded') return [red(`${subject} was superseded by a later ${job.kind}.`)];
  const traces = timeline
    ? [...leftoverSection(timeline), ...evidenceSections(timeline, EVIDENCE_LINES)]
    : [];
  return [
    red(
      `${subject} ${job.status === 'cancelled' ? 'was cancelled' : 'failed'} after ${jobDuration(environment)}.`,
    ),
    ...(job.cause ? causeLines(job.cause).map(indent) : []),
    ...(traces.length > 0 ? [...traces, ''] : []),
    AFTER_FAILURE[kind](environment),
  ];
}

export function jobDuration({ job, updatedAt }: EnvironmentDetail): string {
  return duration(Date.parse(job.finishedAt ?? updatedAt) - Date.parse(job.createdAt));
}

/** Watches a job that has just been started, unless told not to wait, and says how it ended. */
export async function followJob(
  portal: Portal,
  started: EnvironmentDetail,
  wait: boolean,
  describeSuccess: (ended: EnvironmentDetail) => string | string[],
): Promise<void> {
  if (!wait) return portal.show(started, () => portal.baseUrl + pagePath(started));
  const ending = await watchJob(portal, started);
  if (ending.outcome !== 'succeeded') return reportSetback(portal, started.job.kind, ending);
  portal.show(ending.environment, describeSuccess);
}
