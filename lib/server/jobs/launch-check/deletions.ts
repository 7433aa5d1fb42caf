import { isDenied, isStackBusy } from '@/lib/server/aws/failure';
import { newRequestToken } from '@/lib/server/core/ids';
import { answerTo, type Bench } from './bench';
import { endingOf } from './endings';
import { CULPRIT, TEMPLATES } from './templates';
import { changeSetRequest } from './updates';

export async function cancelLaunch(bench: Bench): Promise<void> {
  const { cloud } = bench;
  const request = bench.request('slow', TEMPLATES.slow);
  const arn = await bench.create(request);
  const statusNow = async () => (await bench.until(() => cloud.describeStack(arn))).status;
  await bench.until(async () => {
    const events = (await cloud.readEvents(arn, null)) ?? [];
    return events.some(({ logicalId, status }) => logicalId === CULPRIT || /ROLLBACK/.test(status));
  });

  await listInProgress(bench, arn);

  const token = newRequestToken();
  const deletion = await answerTo(bench.write(() => cloud.deleteStack(arn, token)));
  if (isDenied(deletion.refusal)) throw deletion.refusal;
  if (deletion.refusal) {
    const wasInTime = (await statusNow()) === 'CREATE_IN_PROGRESS';
    const result = wasInTime ? 'not_held' : 'not_testable';
    return bench.note('delete_cancels_create', result, deletion.said);
  }

  // The deletion takes only seconds, so this one write goes ahead of the queue.
  const change = changeSetRequest(request.name, TEMPLATES.second);
  const { refusal, said } = await bench.until(() => answerTo(cloud.changeSets.create(change)));
  if (isStackBusy(refusal)) bench.judge('busy_stack', true, said);
  else if (!isDenied(refusal) && (await statusNow()) === 'DELETE_IN_PROGRESS')
    bench.judge('busy_stack', Boolean(refusal), said);
  else bench.note('busy_stack', 'not_testable', 'The deletion was over too soon.');

  const outcome = await bench.outcomeOf(arn, 'DELETE_IN_PROGRESS');
  const before = outcome.all.slice(0, -outcome.events.length).findLast((each) => each.stackLevel);
  if (before?.status === 'CREATE_IN_PROGRESS')
    bench.judge('delete_cancels_create', outcome.status === 'DELETE_COMPLETE', endingOf(outcome));
  else bench.note('delete_cancels_create', 'not_testable', `It had reached ${before?.status}.`);
}

/** With many stacks at work, this list is how the portal learns that one has ended. */
async function listInProgress(bench: Bench, arn: string): Promise<void> {
  const { value, refusal, said } = await answerTo(
    bench.unlessStale(bench.cloud.listStacksInProgress, (arns) => arns.has(arn)),
  );
  if (refusal) return bench.judge('listed', false, said);
  if (value.has(arn)) return bench.judge('listed', true, 'It was listed.');
  const { status } = await bench.until(() => bench.cloud.describeStack(arn));
  if (status === 'CREATE_IN_PROGRESS') bench.judge('listed', false, 'It was not listed.');
  else bench.note('listed', 'not_testable', `It had reached ${status}.`);
}

export async function deleteMissingStack(bench: Bench): Promise<void> {
  const [name, token] = [bench.nameOf('missing'), newRequestToken()];
  const { refusal, said } = await answerTo(bench.write(() => bench.cloud.deleteStack(name, token)));
  if (!isDenied(refusal)) return bench.judge('missing_stack', !refusal, said);
  const why = 'The role may delete only stacks with our tag, which a missing one lacks.';
  bench.note('missing_stack', 'not_testable', why);
}
