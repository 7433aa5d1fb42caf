import { stripVTControlCharacters } from 'node:util';
import { pendingOf } from '@/lib/client/approvals';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { isActiveJob, isWaiting } from '@/lib/domain/lifecycle/status';
import { findSubject, prepare } from '../launch/request';
import type { Subject } from '../launch/source';
import { approvalLines } from '../output/approval';
import { bookingLines } from '../output/booking';
import { targetLabel } from '../output/environment';
import { JOB_VERBS } from '../output/job';
import { warn } from '../output/print';
import { standingAfterUpdate } from '../output/recovery';
import { harmless } from '../output/text';
import { refusal } from '../problems';
import { awaitJob } from '../progress/await-job';
import { describeSetback } from '../progress/ending';
import { noticePrinter } from '../progress/printers';
import type { Portal } from '../remote';
import { previewOfJob } from '../update/previews';
import type { Entry } from './entry';
import type { Move, Result } from './result';

export interface ApplyOptions {
  dryRun?: boolean;
  allowReplacement?: boolean;
}

/** Brings one environment to its entry's state. It writes to `result` as it goes, since a refusal can end it midway. */
export async function converge(portal: Portal, entry: Entry, result: Result): Promise<void> {
  const { api } = portal;
  const { name, state, wish } = entry;

  async function finish(started: EnvironmentDetail) {
    warn(harmless(`${JOB_VERBS[started.job.kind]} ${name} on ${targetLabel(started)}.`));
    const ending = await awaitJob(api, started, noticePrinter(process.stderr));
    result.environment = ending.environment;
    return ending;
  }

  /** Says whether the job succeeded. */
  async function carryOut(move: Move, started: EnvironmentDetail): Promise<boolean> {
    const ending = await finish(started);
    if (ending.outcome === 'succeeded') {
      result.result = 'changed';
      result.actions.push(move);
    } else if (ending.outcome === 'waiting') {
      result.result = 'waiting';
      result.preview = (await previewOfJob(api, ending.environment)) ?? null;
    } else {
      result.result = 'failed';
      result.message = stripVTControlCharacters(
        describeSetback(started.job.kind, harmless(ending)).join('\n'),
      );
    }
    return ending.outcome === 'succeeded';
  }

  let subject = await findSubject(portal, name, wish.target);
  result.environment = subject.existing ?? null;
  if (state === 'absent') {
    const doomed = toTearDown(subject);
    if (doomed)
      await carryOut('delete', await api.deleteEnvironment({ params: { ref: doomed.id } }));
    return;
  }

  // The portal would refuse a change while a job runs.
  if (subject.existing && isRunning(subject.existing)) {
    await finish(subject.existing);
    subject = await findSubject(portal, name, wish.target);
  }
  const { change, ...answer } = await api.putEnvironment(await requestFor(portal, subject, entry));
  result.environment = answer;
  const pending =
    change === 'requested' && pendingOf(answer, answer.launched ? 'update' : 'launch');
  if (pending) {
    result.result = 'waiting';
    result.message = approvalLines(pending, portal.baseUrl).join('\n');
    return;
  }
  if (answer.status === 'scheduled') {
    result.result = change === 'unchanged' ? change : 'changed';
    result.message = bookingLines(answer).join('\n');
    return;
  }
  if (change !== 'unchanged' || isActiveJob(answer.job)) {
    if (!(await carryOut(answer.job.kind === 'launch' ? 'create' : 'update', answer))) return;
  } else if (answer.status === 'failed') throw refusal('conflict', standingAfterUpdate(answer));

  const move = moveFor(entry, result.environment);
  if (move) await carryOut(move, await api[move]({ params: { ref: answer.id } }));
}

function isRunning({ job, status }: EnvironmentDetail): boolean {
  return isActiveJob(job) && !isWaiting(status) && job.status !== 'awaiting_confirmation';
}

/** An entry that names a target is not about its namesake on another. */
export function toTearDown({ existing, target }: Subject): EnvironmentDetail | undefined {
  if (!existing || existing.target === target) return existing;
  throw refusal(
    'conflict',
    `The environment ${existing.name} is on the target ${existing.target} and not on ${target}, so it was left alone.`,
  );
}

export async function requestFor(portal: Portal, subject: Subject, { name, wish }: Entry) {
  if (!subject.existing && !wish.blueprint && !wish.template)
    throw refusal(
      'not_found',
      `You have no environment ${name}, so give its entry a blueprint or a template.`,
    );
  return (await prepare(portal, subject, wish, false)).request;
}

export function moveFor(
  { state }: Entry,
  { status, job }: EnvironmentDetail,
): 'sleep' | 'wake' | undefined {
  // A move that failed has left some resources one way and some the other.
  const isHalfWay = job.status === 'failed' && (job.kind === 'sleep' || job.kind === 'wake');
  if (state === 'asleep') return status !== 'asleep' || isHalfWay ? 'sleep' : undefined;
  return status === 'asleep' || isHalfWay ? 'wake' : undefined;
}
