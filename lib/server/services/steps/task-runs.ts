import { sortedEntries } from '@/lib/domain/collections';
import { hasPassed, type Task, type TaskRun } from '@/lib/domain/hosts/task';
import { sha256 } from '@/lib/server/core/ids';
import type { Tx } from '@/lib/server/db/client';

/** A row for each task on each host. `stackIds` are those of the stacks that they set up. */
export async function storeTaskRuns(
  tx: Tx,
  jobId: string,
  tasks: Task[],
  stackIds: string[],
): Promise<void> {
  const runs = tasks.flatMap((task) => {
    const { id: taskId, title, isProbe } = task;
    const digestOf = digester(task, stackIds);
    return task.runs.map((run) => ({
      taskId,
      title,
      isProbe,
      path: run.path,
      host: run.host,
      digest: digestOf(run),
    }));
  });
  if (runs.length > 0)
    await tx.taskRun.createMany({
      data: runs.map((run, position) => ({ ...run, jobId, position })),
    });
}

/** The first task that has not passed as it is now, on the hosts where it has not, and all after it. */
export async function unfinishedTasks(
  tx: Tx,
  environmentId: string,
  tasks: Task[],
  stackIds: string[],
): Promise<Task[]> {
  if (tasks.length === 0) return [];
  const earlier = await tx.taskRun.findMany({
    where: { job: { environmentId } },
    select: { path: true, digest: true, status: true },
    orderBy: { job: { number: 'asc' } },
  });
  const latest = new Map(earlier.map((run) => [run.path, run]));
  for (const [index, task] of tasks.entries()) {
    const digestOf = digester(task, stackIds);
    const runs = task.runs.filter((run) => {
      const last = latest.get(run.path);
      return !last || !hasPassed(last) || last.digest !== digestOf(run);
    });
    if (runs.length > 0) return [{ ...task, runs }, ...tasks.slice(index + 1)];
  }
  return [];
}

/** A run counts as the same only on the same stacks. */
function digester({ action, stack }: Task, stackIds: string[]): (run: TaskRun) => string {
  const work = hashOf({ action, stack, stackIds });
  return ({ values }) => hashOf({ work, values });
}

/** Postgres reorders the keys of a stored task, which must make no difference. */
function hashOf(whole: object): string {
  const inOrder = (_key: string, value: unknown) =>
    value?.constructor === Object
      ? Object.fromEntries(sortedEntries(value as Record<string, unknown>))
      : value;
  return sha256(JSON.stringify(whole, inOrder));
}
