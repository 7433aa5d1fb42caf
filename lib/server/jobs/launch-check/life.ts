import { tagsProveOurs } from '@/lib/domain/lifecycle/stack';
import { isDenied, isRepeat, isStackBusy } from '@/lib/server/aws/failure';
import type { CreateRequest, StackEvent } from '@/lib/server/aws/types';
import { newRequestToken } from '@/lib/server/core/ids';
import { answerTo, type Bench } from './bench';
import { isStampedWith, judgeStage } from './endings';
import { TEMPLATES } from './templates';
import { failUpdate, tryPatterns, update } from './updates';

/** Takes one stack from launch to teardown, and sends each write twice, as after a lost reply. */
export async function liveWholeLife(bench: Bench): Promise<void> {
  const request = bench.request('main', TEMPLATES.first);
  const stack = { name: request.name, arn: await bench.create(request) };
  const launched = await launch(bench, request, stack.arn);
  if (launched.status !== 'CREATE_COMPLETE') return;
  const updated = await update(bench, stack, launched.all);
  await tryPatterns(bench, stack);
  await failUpdate(bench, stack, updated);
  const { status, all } = await tearDown(bench, stack);
  noteTies(bench, all);
  if (status !== 'DELETE_COMPLETE') return;

  const late = await answerTo(bench.create(request));
  const isNew = late.value !== undefined && late.value !== stack.arn;
  bench.judge('late_replay', isNew, isNew ? 'It made a new stack.' : late.said);
}

async function launch(bench: Bench, request: CreateRequest, arn: string) {
  const again = await answerTo(bench.create(request));
  const isHarmless = again.value === arn || isRepeat(again.refusal) || isStackBusy(again.refusal);
  bench.judge('repeated_create', isHarmless, again.said);

  const outcome = await bench.outcomeOf(arn, 'CREATE_IN_PROGRESS');
  const { tags } = await bench.until(() => bench.cloud.describeStack(arn));
  judgeStage(bench, 'launch', outcome, {
    'Its events lack our token.': isStampedWith(request.token, outcome),
    'It lacks our tags.': tagsProveOurs(bench.tags, tags),
  });
  return outcome;
}

async function tearDown(bench: Bench, { name, arn }: { name: string; arn: string }) {
  const token = newRequestToken();
  const remove = () => bench.write(() => bench.cloud.deleteStack(arn, token));
  await remove();
  const again = await answerTo(remove());
  // Once the stack is gone, so is the tag by which the role may touch it.
  if (isDenied(again.refusal)) bench.note('repeated_delete', 'not_testable', again.said);
  else {
    const isHarmless = !again.refusal || isRepeat(again.refusal) || isStackBusy(again.refusal);
    bench.judge('repeated_delete', isHarmless, again.said);
  }

  const outcome = await bench.outcomeOf(arn, 'DELETE_IN_PROGRESS');
  const byId = await bench.unlessStale(
    async () => (await bench.cloud.describeStack(arn))?.status ?? 'missing',
    (status) => status === outcome.status,
  );
  const byName = await bench.unlessStale(
    () => bench.cloud.describeStack(name),
    (stack) => !stack,
  );
  judgeStage(bench, 'teardown', outcome, {
    'Its events lack our token.': isStampedWith(token, outcome),
    [`By its id, it is ${byId}.`]: byId === outcome.status,
    'Its name is still taken.': !byName,
  });
  return outcome;
}

function noteTies(bench: Bench, events: StackEvent[]): void {
  const ties = events.length - new Set(events.map(({ at }) => Number(at))).size;
  if (ties > 0) return bench.note('tied_events', 'held', `${ties} of ${events.length} did.`);
  const detail = `None of ${events.length} did, which does not rule it out.`;
  bench.note('tied_events', 'not_testable', detail);
}
