import {
  BASIS_LABELS,
  countDown,
  leftoversOf,
  menderLabel,
  rowsOf,
  timeLeftLabel,
  UNEXPLAINED,
} from '@/lib/client/timeline';
import type { Cause, Job, Stall } from '@/lib/contracts/jobs';
import type { Timeline } from '@/lib/contracts/timeline';
import { duration, roughly } from '@/lib/domain/duration';
import { culpritOf } from '@/lib/domain/lifecycle/cause';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { isRollingBack, type JobKind } from '@/lib/domain/lifecycle/status';
import { EVIDENCE_TITLES } from '@/lib/domain/timeline/evidence';
import { counted } from '@/lib/domain/words';
import { barLines, legendOf } from './bars';
import { fields, section } from './layout';
import { color } from './print';

const PIPED_COLUMNS = 100;

export const JOB_VERBS: Record<JobKind, string> = {
  launch: 'Launching',
  teardown: 'Tearing down',
  sleep: 'Putting to sleep',
  wake: 'Waking',
  update: 'Updating',
  rollback: 'Rolling back',
  adopt: 'Adopting',
  action: 'Running an action',
};

export function causeLines(cause: Cause): string[] {
  const { stack, resourceType, reason, explanation, file, line } = cause;
  const culprit = culpritOf(cause);
  return fields([
    cause.title
      ? ['Step', cause.title]
      : culprit
        ? ['Resource', culprit + (resourceType ? ` (${resourceType})` : '')]
        : ['Stack', stack],
    [cause.title ? 'Declared' : 'Template', file && `${file}:${line}`],
    ['Reason', reason],
    ['Meaning', explanation],
    ['Hint', cause.kind === 'cancelled' && !cause.hint ? null : adviceOn(cause)],
  ]);
}

function adviceOn(cause: Cause): string {
  return [menderLabel(cause), cause.hint ?? UNEXPLAINED].filter(Boolean).join(' ');
}

export function stallHeadline(stall: Stall, now: number): string {
  const { since, usualSeconds } = stall;
  return `${pathOf(stall)} is taking longer than usual: ${duration(now - Date.parse(since))} so far, where it usually takes about ${roughly(usualSeconds * 1000)}.`;
}

export function stallLines(stall: Stall, now: number): string[] {
  return [
    `${stallHeadline(stall, now)} The usual reasons:`,
    ...stall.reasons.map((reason) => `- ${reason}`),
  ];
}

export function cancelAdvice(ref: string, { kind }: Job): string {
  return `To stop the ${kind}, run: stacklease cancel ${ref}`;
}

/** Of a job that is still running. */
export function forecastLine(job: Job): string | null {
  const { leftMs, fraction } = countDown(job, 0);
  const left = timeLeftLabel(job, leftMs);
  if (!left) return null;
  if (isRollingBack(job)) return `Rolling back, ${left}`;
  const basis =
    job.forecast && job.stalls.length === 0 ? `, by ${BASIS_LABELS[job.forecast.basis]}` : '';
  return `${Math.floor(fraction * 100)}%, ${job.progress.done}/${counted(job.progress.total, 'resource')}, ${left}${basis}`;
}

export function evidenceSections(
  { evidence }: Pick<Timeline, 'evidence'>,
  lastLines = Infinity,
): string[] {
  return evidence.flatMap(({ resource, kind, origin, text, note }) =>
    section(
      `${EVIDENCE_TITLES[kind]} of ${resource}${origin ? ` (${origin})` : ''}`,
      (text ?? note ?? '').split('\n').slice(-lastLines),
    ),
  );
}

export function leftoverSection(timeline: Timeline): string[] {
  const listed = (isStuck: boolean) =>
    fields(
      leftoversOf(timeline)
        .filter(({ state }) => (state === 'not_rolled_back') === isStuck)
        .map(({ id, leftBecause }) => [id, leftBecause]),
    );
  return [
    ...section('The rollback could not put back', listed(true)),
    ...section(
      timeline.job.kind === 'launch' ? 'The rollback could not delete' : 'AWS could not delete',
      listed(false),
    ),
  ];
}

export function chartLines(timeline: Timeline): string[] {
  if (timeline.spans.length === 0) return [];
  const canvas = {
    columns: process.stdout.columns || PIPED_COLUMNS,
    colors: color,
    now: Date.parse(timeline.now),
  };
  const { axis, lines } = barLines(timeline, rowsOf(timeline), canvas);
  return ['', axis, ...lines, '', legendOf(timeline, color)];
}

/** What a job's bars come to: the critical path, the time left, and what went wrong. */
export function verdictLines(timeline: Timeline): string[] {
  const { job, summary, queuePosition, now } = timeline;
  const lines = [
    summary,
    queuePosition && `Number ${queuePosition} in the queue`,
    job.status === 'awaiting_confirmation' ? 'The update waits for a yes.' : forecastLine(job),
  ].filter((line) => typeof line === 'string');
  return [
    ...(lines.length > 0 ? ['', ...lines] : []),
    ...section(
      'Stalled',
      job.stalls.flatMap((stall) => stallLines(stall, Date.parse(now))),
    ),
    ...section('Cause', job.cause ? causeLines(job.cause) : []),
    ...leftoverSection(timeline),
    ...evidenceSections(timeline),
  ];
}
