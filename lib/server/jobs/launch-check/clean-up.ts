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
    removeAll(limited, name).then(
      (outcome) => (outcome === 'gone' ? [] : [name]),
      (error: unknown) => {
        if (!isAwsFailure(error) && !limited.signal.aborted) throw error;
        return [name];
      },
    ),
  );
  return (await Promise.all(remaining).finally(() => clearTimeout(limit))).flat();
}

/** By their ids, since a new stack may not yet be found by its name. Then by name, in case a reply was lost. */
async function removeAll(bench: Bench, name: string): Promise<'gone' | 'stuck'> {
  for (const arn of bench.arns) {
    if (!arn.includes(`/${name}/`)) continue;
    await bench.unlessStale(() => bench.cloud.describeStack(arn), Boolean);
    if ((await remove(bench, arn)) === 'stuck') return 'stuck';
  }
  return remove(bench, name);
}

function remove(bench: Bench, nameOrArn: string): Promise<'gone' | 'stuck'> {
  let deletions = 0;
  return bench.until(async () => {
    const stack = await bench.cloud.describeStack(nameOrArn);
    if (!stack || stack.status === 'DELETE_COMPLETE' || !tagsProveOurs(bench.tags, stack.tags))
      return 'gone';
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
