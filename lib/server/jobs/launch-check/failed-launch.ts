import { isDenied } from '@/lib/server/aws/failure';
import { newRequestToken } from '@/lib/server/core/ids';
import { answerTo, type Bench } from './bench';
import { isStampedWith, judgeStage } from './endings';
import { TEMPLATES } from './templates';

/** What is left of the launch then takes the deletions that AWS should refuse. */
export async function failLaunch(bench: Bench): Promise<void> {
  const { cloud } = bench;
  const request = bench.request('failing', TEMPLATES.failing);
  const arn = await bench.create(request);
  const outcome = await bench.outcomeOf(arn, 'CREATE_IN_PROGRESS');
  judgeStage(bench, 'failed_launch', outcome, {
    "The rollback's events lack our token.": isStampedWith(request.token, outcome),
  });

  const { refusal, said } = await answerTo(
    bench.write(() => cloud.deleteStack(arn, request.token)),
  );
  if (isDenied(refusal)) throw refusal;
  bench.judge('reused_token', refusal?.details.awsCode === 'TokenAlreadyExistsException', said);
  if (!refusal) {
    const detail = 'The request with a used token was not refused, and has deleted the stack.';
    bench.note('token_message', 'not_testable', detail);
    return bench.note('force_delete', 'not_testable', detail);
  }
  const isWorded = refusal.message.includes('has already been used for this stack');
  bench.judge('token_message', isWorded, said);

  const token = newRequestToken();
  const forced = await answerTo(bench.write(() => cloud.deleteStack(arn, token, { force: true })));
  bench.judge('force_delete', Boolean(forced.refusal), forced.said);
}
