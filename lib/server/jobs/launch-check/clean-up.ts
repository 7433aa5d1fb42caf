import { tagsProveOurs } from '@/lib/domain/lifecycle/stack';
import { isInProgress } from '@/lib/domain/lifecycle/stack-status';
import { isAwsFailure, isStackBusy } from '@/lib/server/aws/failure';
import { newRequestToken } from '@/lib/server/core/ids';
import { STACKS, type Bench } from './bench';

const LIMIT_MS = 20 * 60_000;
const MOST_DELETIONS = 3;

/** Deletes the check's stacks, and gives the names of those that may still be there. */
export async function cleanUp(bench: Bench): Promise<string[]> {
  const timeUp = new AbortController();
  const limit = setTimeout(() => timeUp.abort(), LIMIT_MS);
  const limited = bench.under(AbortSignal.any([bench.signal, timeUp.signal]));
  const remaining = STACKS.map((stack) => bench.nameOf(stack)).map((name) =>
    remove(limited, name).then(
      (outcome) => (outcome === 'gone' ? [] : [name]),
      (error: unknown) => {
        if (!isAwsFailure(error) && !limited.signal.aborted) throw error;
        return [name];
      },
    ),
  );
  return (await Promise.all(remaining).finally(() => clearTimeout(limit))).flat();
}

function remove(bench: Bench, name: string): Promise<'gone' | 'stuck'> {
  let deletions = 0;
  return bench.until(async () => {
    const stack = await bench.cloud.describeStack(name);
    if (!stack || !tagsProveOurs(bench.tags, stack.tags)) return 'gone';
    if (isInProgress(stack.status) && stack.status !== 'CREATE_IN_PROGRESS') return undefined;
    if (stack.status === 'DELETE_FAILED' && deletions >= MOST_DELETIONS) return 'stuck';
    deletions++;
    await bench
      .write(() => bench.cloud.deleteStack(stack.arn, newRequestToken()))
      .catch((error: unknown) => {
        if (!isStackBusy(error)) throw error;
      });
    return undefined;
  });
}
