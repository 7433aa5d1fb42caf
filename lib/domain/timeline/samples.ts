import type { Sample } from './estimate';
import { byParent, isStack, parentOf, ROOT } from './plan';
import type { Run } from './run';

/** More than this, before or after a stack's own time, was a queue or an outage and teaches nothing. */
const MOST_PORTAL_MS = 2000;

/** What a finished job teaches of the planned tasks that it completed. */
export function samplesOf({
  plan,
  tracks,
  startedAt,
  endedAt,
}: Run): (Sample & { path: string; kind: string })[] {
  const workOf = (path: string) => tracks.get(path)?.work;
  const children = byParent([...tracks.keys()].map((path) => ({ path })));
  const lastEnd = (paths: string[], from: number) =>
    Math.max(from, ...paths.map((path) => workOf(path)?.to ?? from));

  return plan.work.flatMap(({ path, kind, needs = [] }) => {
    const { from, to, outcome } = workOf(path) ?? {};
    if (from === undefined || to === undefined || outcome !== 'complete') return [];
    const isRoot = path === ROOT;
    const stackStart = isRoot
      ? (tracks.get(ROOT)?.clearing?.to ?? startedAt)
      : workOf(parentOf(path))?.from;
    const inner = (children.get(path) ?? []).map((child) => child.path);
    // Without its resources' events, a stack's own share of the time is not known.
    if (stackStart === undefined || (isStack({ kind }) && inner.length === 0)) return [];
    const waitMs = from - lastEnd(needs, stackStart);
    const workMs = to - (isStack({ kind }) ? lastEnd(inner, from) : from);
    const noticedMs = isRoot ? Math.min((endedAt ?? to) - to, MOST_PORTAL_MS) : 0;
    return {
      path,
      kind,
      waitMs: Math.round(isRoot ? Math.min(waitMs, MOST_PORTAL_MS) : waitMs),
      workMs: Math.max(0, Math.round(workMs + noticedMs)),
    };
  });
}
