import { duration } from '@/lib/domain/duration';
import { culpritOf, type Cause } from '@/lib/domain/lifecycle/cause';
import type { Wording } from '@/lib/domain/notices/wording';
import { counted } from '@/lib/domain/words';
import { isOpen, type Deletion, type RehearsalStatus, type Stage } from './run';

export const DELETION_LABELS: Record<Deletion, string> = {
  clean: 'deletes cleanly',
  leaves: 'leaves resources behind',
  failed: 'does not delete cleanly',
};

export function rehearsalsPath(slug: string): string {
  return `/blueprints/${slug}/rehearsals`;
}

export interface Failure {
  failedAt: Stage;
  cause: Cause;
}

export function failureTitle({ failedAt, cause }: Failure): string {
  const culprit = culpritOf(cause);
  if (failedAt === 'start') return 'It could not be launched';
  if (cause.title) return `${cause.title} failed`;
  if (!culprit) return `The ${failedAt} failed`;
  return `${culprit} could not be ${failedAt === 'launch' ? 'created' : 'deleted'}`;
}

/** AWS's reasons hold request ids and the stack's name, so they are never the same twice. */
export function isSameFailure(one: Failure, other: Failure): boolean {
  const keyOf = (failure: Failure) =>
    [failureTitle(failure), failure.cause.kind, failure.failedAt].join();
  return keyOf(one) === keyOf(other);
}

interface Held {
  version: number;
  rehearsal: number;
  status: RehearsalStatus;
}

export function heldSentence(held: Held, currentVersion: number | null): string {
  const { version, rehearsal, status } = held;
  const meanwhile = currentVersion ? ` Launches still take version ${currentVersion}.` : '';
  return isOpen(held)
    ? `Version ${version} is saved, and goes live once rehearsal ${rehearsal} passes.${meanwhile}`
    : `Version ${version} is held back, since rehearsal ${rehearsal} ${status === 'failed' ? 'failed' : 'was cancelled'}.${meanwhile}`;
}

export function rehearsalFailedNotice(
  run: Failure & { slug: string; version: number; simulated: boolean },
  { isHeld, isNightly }: { isHeld: boolean; isNightly: boolean },
): Wording {
  const { slug, version, simulated, cause } = run;
  return {
    kind: 'failed',
    title: `Version ${version} of ${slug} failed its ${simulated ? 'simulated ' : ''}rehearsal`,
    text: [
      `${failureTitle(run)}: ${cause.reason.replace(/\.?\s*$/, '.')}`,
      isHeld && 'It does not go live until it passes.',
      isNightly && 'Further nights that fail in the same way are not announced.',
    ]
      .filter(Boolean)
      .join(' '),
    path: rehearsalsPath(slug),
  };
}

export function requirementOf(settings: { required: boolean; onPublish: boolean }): string {
  if (settings.required) return 'Must pass before they go live';
  return settings.onPublish ? 'Rehearsed as they go live' : 'Not rehearsed';
}

export function triggerLabel(run: { trigger: string; requestedBy: { name: string } }): string {
  if (run.trigger === 'nightly') return 'nightly';
  return `${run.trigger === 'publish' ? 'published' : 'started'} by ${run.requestedBy.name}`;
}

/** What a run has found so far, in a few words each. */
export function resultsOf(run: {
  seconds: number | null;
  probes: number;
  deletion: Deletion | null;
}): string[] {
  const { seconds, probes, deletion } = run;
  return [
    ...(seconds === null ? [] : [`ready in ${duration(seconds * 1000)}`]),
    ...(probes > 0 ? [`${counted(probes, 'probe')} answered`] : []),
    ...(deletion ? [DELETION_LABELS[deletion]] : []),
  ];
}
