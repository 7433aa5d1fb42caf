import { allPages } from '@/lib/client/api';
import { ApiError } from '@/lib/client/error';
import type { Problem } from '@/lib/contracts/problem';
import { EXIT_CODES } from '../exit';
import { print } from '../output/print';
import { describeProblem, findingLines } from '../output/problem';
import { harmless } from '../output/text';
import { progressStream } from '../progress/announce';
import type { Portal } from '../remote';
import { converge, type ApplyOptions } from './converge';
import type { Entry } from './entry';
import { readApplyFile } from './file';
import { foresee } from './foresee';
import { resultLines, tallyOf, type Result } from './result';
import { mentions, roundsOf } from './rounds';

const AT_ONCE = 8;

export async function apply(portal: Portal, path: string, options: ApplyOptions): Promise<void> {
  const { dryRun } = options;
  const entries = await readApplyFile(path);
  // An entry's own word wins, so that one with precious data can refuse.
  for (const { wish } of entries) wish.allowReplacement ??= options.allowReplacement;
  const own = await allPages((cursor) =>
    portal.api.listEnvironments({ query: { owner: 'me', cursor } }),
  );
  const nameWidth = Math.max(0, ...entries.map(({ name }) => name.length));
  const results = new Map<Entry, Result>();

  // Should the pipe close first, nobody knows yet that all has gone well.
  process.exitCode = EXIT_CODES.failure;
  for (const round of roundsOf(entries, new Map(own.map((each) => [each.name, each])))) {
    const queue = round.values();
    const work = async () => {
      for (const entry of queue) {
        const result = await settle(portal, entry, [...results.values()], dryRun);
        results.set(entry, result);
        print(resultLines(harmless(result), { nameWidth, dryRun }), progressStream(portal));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  const inOrder = entries.flatMap((entry) => results.get(entry) ?? []);
  if (inOrder.every(({ result }) => result === 'changed' || result === 'unchanged'))
    process.exitCode = 0;
  portal.show(inOrder, (all) => `${tallyOf(all)}.${dryRun ? ' This was a dry run.' : ''}`);
}

async function settle(
  portal: Portal,
  entry: Entry,
  earlier: Result[],
  dryRun = false,
): Promise<Result> {
  const { name, state } = entry;
  const result: Result = {
    ...{ name, state, result: 'unchanged', actions: [] },
    ...{ message: null, problem: null, preview: null, environment: null },
  };
  try {
    await (dryRun ? foresee : converge)(portal, entry, result);
    return result;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const { problem } = error;
    const unborn = earlier.find(
      (other) => dryRun && other.actions.includes('create') && mentions(entry, other),
    );
    const lacksIt =
      unborn && problem.findings?.every(({ message }) => message.includes(unborn.name));
    if (!lacksIt)
      return {
        ...result,
        result: 'failed',
        problem,
        message: messageOf(problem),
      };
    const message = `It cannot be previewed until ${unborn.name} exists.`;
    return {
      ...result,
      result: 'changed',
      actions: [result.environment ? 'update' : 'create'],
      message,
    };
  }
}

/** Findings say it all, and the words around them may be about the flags of `up`. */
function messageOf(problem: Problem): string {
  const findings = findingLines(problem.findings ?? []);
  return (findings.length > 0 ? findings : describeProblem(problem)).join('\n');
}
