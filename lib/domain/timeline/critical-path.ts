import { maxBy, sumBy } from '@/lib/domain/collections';
import { precisely } from '@/lib/domain/duration';
import { byParent, ROOT } from './plan';
import type { Segment, Span } from './spans';

export interface Link {
  path: string;
  from: number;
  to: number;
}

type Timed = Link & Pick<Span, 'needs'>;

/**
 * The chain of resources that set the job's duration, first to last: the one that ends last, the
 * last of those that it waited for, and so on. A nested stack stands as the chain inside it. Of a
 * failed job it is the chain that led to the `culprit`, and of a running one the expected chain.
 */
export function criticalPath(spans: readonly Span[], culprit?: string): Link[] {
  const timed = spans.flatMap(({ path, needs, startedAt, endedAt, forecast, state }) => {
    const expected = [
      'waiting',
      'creating',
      'updating',
      'stabilising',
      'deleting',
      'running',
    ].includes(state)
      ? forecast
      : null;
    const from = startedAt ?? expected?.from;
    const to = endedAt ?? expected?.to;
    return from === undefined || to === undefined ? [] : [{ path, needs, from, to }];
  });
  const children = byParent(timed);
  const leadsToCulprit = ({ path }: Timed) => culprit === path || culprit?.startsWith(`${path}.`);

  function chainIn(stack: string): Link[] {
    const left = new Map(children.get(stack)?.map((each) => [each.path, each]));
    const chain: Timed[] = [];
    let link = [...left.values()].find(leadsToCulprit) ?? lastOf(left.values());
    for (; link; link = awaitedBy(link, left)) {
      left.delete(link.path);
      chain.unshift(link);
    }
    return chain.flatMap(({ path, from, to }) =>
      children.has(path) ? chainIn(path) : { path, from, to },
    );
  }
  return chainIn(ROOT);
}

/** Of two that end together, the later to start may have waited for the other. */
function lastOf(candidates: Iterable<Timed>): Timed | undefined {
  const all = [...candidates];
  const end = maxBy(all, ({ to }) => to)?.to;
  return maxBy(
    all.filter(({ to }) => to === end),
    ({ from }) => from,
  );
}

/** Where the template does not say what a resource needs, it waited for what ended just before it. */
function awaitedBy(
  { needs, from }: Timed,
  siblings: ReadonlyMap<string, Timed>,
): Timed | undefined {
  return needs
    ? lastOf(needs.flatMap((path) => siblings.get(path) ?? []))
    : lastOf([...siblings.values()].filter(({ to }) => to <= from));
}

const MAX_NAMED = 5;

export function describeChain(
  chain: Link[],
  totalMs: number,
  tense: 'running' | 'succeeded' | 'failed',
  ofStack: Segment[] = [],
): string | null {
  const slowest = maxBy(chain, ({ from, to }) => to - from);
  if (!slowest) return null;
  const names = chain.map(({ path }) => path);
  const shown =
    names.length > MAX_NAMED
      ? [...names.slice(0, 2), `${names.length - 4} more`, ...names.slice(-2)]
      : names;
  const subject = shown.join(' → ');
  if (tense === 'running') {
    return `${subject} should set the duration.${chain.length > 1 ? ` The slowest is ${slowest.path}.` : ''}`;
  }
  if (tense === 'failed') {
    const elapsedMs = (chain.at(-1)?.to ?? 0) - (chain[0]?.from ?? 0);
    return elapsedMs > 0
      ? `${subject} ran for ${precisely(elapsedMs)} until the job stopped.`
      : null;
  }
  const share = `${precisely(slowest.to - slowest.from)} of ${precisely(totalMs)}`;
  const sentence = `${subject} set the duration${chain.length > 1 ? `. ${slowest.path} took the longest` : ''}: ${share}.`;
  return [sentence, ...detoursIn(ofStack, totalMs)].join(' ');
}

const DETOURS = {
  cleanup: 'deleting the failed stack',
  waiting: 'reaching AWS and reading its events',
};
const NOTABLE_SHARE = 0.25;

/** Time that no resource of this job accounts for. */
function detoursIn(ofStack: Segment[], totalMs: number): string[] {
  return Object.entries(DETOURS).flatMap(([wanted, words]) => {
    const spent = sumBy(ofStack, ({ phase, from, to }) =>
      phase === wanted ? (to ?? from) - from : 0,
    );
    return spent > totalMs * NOTABLE_SHARE ? `Another ${precisely(spent)} went to ${words}.` : [];
  });
}
