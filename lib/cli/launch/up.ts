import type { Command } from 'commander';
import { pendingOf } from '@/lib/client/approvals';
import type { EnvironmentDetail, PutAnswer } from '@/lib/contracts/environments';
import { roughly } from '@/lib/domain/duration';
import { hasStarted, isActiveJob } from '@/lib/domain/lifecycle/status';
import { normalizeName } from '@/lib/domain/names';
import { EXIT_CODES } from '../exit';
import { approvalLines } from '../output/approval';
import { bookingLines } from '../output/booking';
import { pagePath, targetLabel } from '../output/environment';
import { warn } from '../output/print';
import { readyLines } from '../output/ready';
import { standingAfterUpdate } from '../output/recovery';
import { harmless } from '../output/text';
import { announce } from '../progress/announce';
import { awaitApproval } from '../progress/await-approval';
import { jobDuration, reportSetback } from '../progress/ending';
import { watchJob } from '../progress/watch-job';
import type { Portal } from '../remote';
import { followUpdate } from '../update/follow';
import { settledPreview } from '../update/previews';
import type { RequestOptions } from './options';
import { hintAtPool } from './pool-hint';
import { prepareFromOptions } from './request';
import { warnIfNotBooked } from './timing';

interface Options extends RequestOptions {
  preview?: string;
  readyBy?: string;
  wait: boolean;
}

interface Sent {
  started: PutAnswer;
  before: EnvironmentDetail | undefined;
}

/** Launches, updates or leaves alone, and follows what that starts. */
export async function up(portal: Portal, typed: string, command: Command): Promise<void> {
  const ref = normalizeName(typed);
  const options = command.opts<Options>();
  const sent =
    options.preview === undefined
      ? await put(portal, ref, command)
      : await applyPreview(portal, ref, options.preview, options);
  const pending =
    sent.started.change === 'requested' &&
    pendingOf(sent.started, sent.started.launched ? 'update' : 'launch');
  if (pending) {
    if (!options.wait || pending.readyBy)
      return portal.show(sent.started, (safe) => [
        ...bookingLines(safe),
        ...approvalLines(harmless(pending), portal.baseUrl),
      ]);
    for (const line of approvalLines(pending, portal.baseUrl)) announce(portal, line);
    const approved = await awaitApproval(portal, sent.started, pending);
    sent.started = { ...approved, change: pending.kind === 'launch' ? 'created' : 'updated' };
  }
  const { started } = sent;
  const { change, job } = started;
  if (started.status === 'scheduled')
    return portal.show(started, (safe) => [
      ...(change === 'created'
        ? []
        : [change === 'updated' ? 'Changed the booking.' : 'Nothing changed.']),
      ...bookingLines(safe),
      portal.baseUrl + pagePath(safe),
    ]);
  if (sent.before && !started.booking) warnIfNotBooked(ref, options);
  if (change === 'created' && started.pool && !sent.before)
    return portal.show(started, (safe) =>
      readyLines(safe, portal.baseUrl, {
        headline: `${safe.name} is ready on ${targetLabel(safe)}, from the warm pool ${safe.pool}.`,
      }),
    );
  const isUnderWay = isActiveJob(job) && (job.kind === 'launch' || job.kind === 'update');
  if (change === 'unchanged' && !isUnderWay) return showUnchanged(portal, started, options);

  announce(portal, job.kind === 'update' ? updateHeadline(sent) : launchHeadline(sent, options));
  if (job.etaSeconds !== null)
    announce(portal, `It should take about ${roughly(job.etaSeconds * 1000)}.`);
  if (change === 'created' && !sent.before) await hintAtPool(portal, started);
  if (!options.wait && job.status !== 'awaiting_confirmation')
    return portal.show(started, () => portal.baseUrl + pagePath(started));
  if (job.kind === 'update') return followUpdate(portal, ref, started);

  const ending = await watchJob(portal, started);
  const environment = { ...ending.environment, change };
  if (ending.outcome !== 'succeeded')
    return reportSetback(portal, 'launch', { ...ending, environment });
  portal.show(environment, (ready) =>
    readyLines(ready, portal.baseUrl, {
      headline: `${ready.name} is ready on ${targetLabel(ready)} after ${jobDuration(ready)}.`,
      summary: ending.timeline?.summary,
    }),
  );
}

async function put(portal: Portal, ref: string, command: Command): Promise<Sent> {
  const { subject, request, generated } = await prepareFromOptions(portal, ref, command);
  const started = await portal.api.putEnvironment(request);
  for (const input of generated)
    announce(portal, `Generated ${input}. To see it, run: stacklease reveal ${ref} ${input}`);
  return { started, before: subject.existing };
}

async function applyPreview(
  { api }: Portal,
  ref: string,
  id: string,
  { allowReplacement, reason }: Options,
): Promise<Sent> {
  const before = await api.getEnvironment({ params: { ref } });
  const params = { ref: before.id, id };
  const { fingerprint, status } = await settledPreview(
    api,
    before.id,
    await api.getPreview({ params }),
  );
  const after = await api.applyPreview({ params, body: { fingerprint, allowReplacement, reason } });
  if (after.job.id === before.job.id && pendingOf(after, 'update'))
    return { before, started: { ...after, change: 'requested' } };
  const isNews = status === 'ready' && (allowReplacement || after.job.id !== before.job.id);
  return { before, started: { ...after, change: isNews ? 'updated' : 'unchanged' } };
}

function launchHeadline({ started, before }: Sent, { template }: Options): string {
  const { name, blueprint, change } = started;
  const verb =
    change === 'unchanged'
      ? 'Already launching'
      : before && hasStarted(before)
        ? 'Relaunching'
        : 'Launching';
  const standing = blueprint.published ? '' : ' (not published)';
  const origin = template ?? `${blueprint.slug} version ${blueprint.version}${standing}`;
  return `${verb} ${name} from ${origin} on ${targetLabel(started)}.`;
}

function updateHeadline({ started, before }: Sent): string {
  const subject = `${started.name} on ${targetLabel(started)}`;
  if (started.change === 'unchanged') return `Already updating ${subject}.`;
  return `${started.job.id === before?.job.id ? 'Confirmed the update of' : 'Updating'} ${subject}.`;
}

function showUnchanged(portal: Portal, environment: PutAnswer, { ttl }: Options): void {
  const { name, status } = environment;
  const advice = ttl ? ` To move its deadline, run: stacklease extend ${name} ${ttl}` : '';
  announce(portal, `Nothing changed.${advice}`);
  if (status === 'failed') {
    process.exitCode = EXIT_CODES.failure;
    warn(standingAfterUpdate(harmless(environment)));
    return portal.show(environment, () => []);
  }
  portal.show(environment, (safe) =>
    readyLines(safe, portal.baseUrl, {
      headline: `${safe.name} is ${status === 'ready' ? 'already ready' : safe.status} on ${targetLabel(safe)}.`,
    }),
  );
}
