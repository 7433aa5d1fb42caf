import type { ChangeSetRequest } from '@/lib/server/aws/change-sets';
import { isDenied } from '@/lib/server/aws/failure';
import type { StackEvent } from '@/lib/server/aws/types';
import { newRequestToken } from '@/lib/server/core/ids';
import { answerTo, type Bench } from './bench';
import { isStampedWith, judgeStage } from './endings';
import { ADDED, TEMPLATES } from './templates';

type Stack = { name: string; arn: string };

/** The first matches only if it is read as Java reads it. The second shows that patterns count. */
const MATCHING = { pattern: '\\p{Alnum}(?i)b[a-z&&[^x]]', text: '1By' };
const STRAYING = { pattern: '\\p{Alnum}', text: '-' };

export function changeSetRequest(
  stackName: string,
  template: ChangeSetRequest['template'],
  parameters = {},
): ChangeSetRequest {
  const name = newRequestToken();
  return { stackName, name, template, parameters, capabilities: [], withNested: false };
}

function settled(bench: Bench, arn: string) {
  return bench.until(async () => {
    const state = await bench.cloud.changeSets.describe(arn);
    return state?.status !== 'pending' && state;
  });
}

/** Gives the stack's events so far. */
export async function update(bench: Bench, stack: Stack, earlier: StackEvent[]) {
  const { changeSets } = bench.cloud;
  const request = changeSetRequest(stack.name, TEMPLATES.second);
  const create = () => bench.write(() => changeSets.create(request));
  const { arn, stackArn } = await create();
  const created = await answerTo(create());
  bench.judge('repeated_change_set', created.value?.arn === arn, created.said);

  const state = await settled(bench, arn);
  if (state.status !== 'ready') {
    bench.judge('update', false, `Its change set failed. ${state.reason}`);
    return earlier;
  }
  const changes = await state.changes();
  const token = newRequestToken();
  const execute = () => bench.write(() => changeSets.execute(arn, token));
  await execute();
  const executed = await answerTo(execute());
  bench.judge('repeated_execute', !executed.refusal, executed.said);

  const outcome = await bench.outcomeOf(stack.arn, 'UPDATE_IN_PROGRESS', earlier);
  judgeStage(bench, 'update', outcome, {
    'Its change set named another stack.': stackArn === stack.arn,
    'Its change set did not list the change.': changes.some(({ logicalId }) => logicalId === ADDED),
    'Its events lack our token.': isStampedWith(token, outcome),
  });
  return outcome.all;
}

export async function failUpdate(bench: Bench, stack: Stack, earlier: StackEvent[]) {
  const { changeSets } = bench.cloud;
  const request = changeSetRequest(stack.name, TEMPLATES.failing);
  const { arn } = await bench.write(() => changeSets.create(request));
  const { status, reason } = await settled(bench, arn);
  if (status !== 'ready')
    return bench.judge('failed_update', false, `Its change set failed. ${reason}`);
  const token = newRequestToken();
  await bench.write(() => changeSets.execute(arn, token));
  const outcome = await bench.outcomeOf(stack.arn, 'UPDATE_IN_PROGRESS', earlier);
  judgeStage(bench, 'failed_update', outcome, {
    "The rollback's events lack our token.": isStampedWith(token, outcome),
  });
}

/** With change sets that are never executed. They go with the next update, or with the stack. */
export async function tryPatterns(bench: Bench, { name }: Stack): Promise<void> {
  async function objectionTo({ pattern, text }: typeof MATCHING) {
    const request = changeSetRequest(name, TEMPLATES.patterned(pattern), { Text: text });
    const { value, refusal } = await answerTo(
      bench.write(() => bench.cloud.changeSets.create(request)),
    );
    if (isDenied(refusal)) throw refusal;
    const state = value && (await settled(bench, value.arn));
    return refusal?.message ?? (state?.status === 'failed' ? state.reason : null);
  }
  const wrongly = await objectionTo(MATCHING);
  const rightly = await objectionTo(STRAYING);
  const seen = `${MATCHING.pattern} took "${MATCHING.text}", and ${STRAYING.pattern} ${rightly ? 'refused' : 'took'} "${STRAYING.text}".`;
  bench.judge('java_patterns', !wrongly && Boolean(rightly), wrongly ?? seen);
}
