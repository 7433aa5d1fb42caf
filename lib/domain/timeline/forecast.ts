import { maxBy, sumBy } from '@/lib/domain/collections';
import type { Basis } from './estimate';
import {
  byParent,
  inOrderOfNeed,
  isStack,
  ROOT,
  type JobPlan,
  type Stage,
  type Task,
} from './plan';
import { currentStage, tasksOf, type Run } from './run';

export interface Interval {
  from: number;
  to: number;
}

/** When each task ran or is expected to, by path. One that will never start has no entry. */
export type Schedule = ReadonlyMap<string, Interval>;

export interface Forecast {
  schedules: Partial<Record<Stage, Schedule>>;
  endsAt: number;
  /** What would be left even if all that is running were nearly done. */
  leastMs: number;
}

/** What is running is never thought nearer its end than this share of its time. */
const LAST_SHARE = 0.1;

type TimeLeft = (usualMs: number, elapsedMs: number) => number;

const nearlyDone: TimeLeft = (usualMs, elapsedMs) => LAST_SHARE * Math.max(usualMs, elapsedMs);
const asUsual: TimeLeft = (usualMs, elapsedMs) =>
  Math.max(usualMs - elapsedMs, nearlyDone(usualMs, elapsedMs));

/** Runs the dependency graph forward from what has happened so far. */
export function forecastOf(run: Run): Forecast {
  const { schedules, endsAt } = runStages(run, asUsual);
  return { schedules, endsAt, leastMs: runStages(run, nearlyDone).endsAt - run.now };
}

/** How long a job will take that has not begun. */
export function expectedMs(plan: JobPlan): number {
  const run = { kind: 'launch', status: 'queued', startedAt: 0, now: 0, rollsBack: false } as const;
  return runStages({ ...run, plan, tracks: new Map() }, asUsual).endsAt;
}

/** The kind of estimate behind most of the expected work. */
export function basisOf({ work }: JobPlan): Basis {
  const weightOf = (basis: Basis) =>
    sumBy(work, ({ estimate }) => (estimate.basis === basis ? estimate.workMs : 0));
  return maxBy(['table', 'type', 'blueprint'] as const, weightOf) ?? 'table';
}

function runStages(run: Run, timeLeft: TimeLeft) {
  const stage = currentStage(run);
  const schedules: Forecast['schedules'] = {};
  let endsAt = run.now;
  for (const each of stage === 'clearing' ? ([stage, 'work'] as const) : [stage]) {
    const schedule = scheduleOf(run, each, endsAt, timeLeft);
    schedules[each] = schedule;
    endsAt = Math.max(endsAt, schedule.get(ROOT)?.to ?? endsAt);
  }
  return { schedules, endsAt };
}

function scheduleOf(run: Run, stage: Stage, earliest: number, timeLeft: TimeLeft): Schedule {
  const { tracks, now } = run;
  const tasks = tasksOf(run, stage);
  const children = byParent(tasks);
  const schedule = new Map<string, Interval>();
  const deadEnds = new Set<string>();

  function place(task: Task, readyAt: number): number {
    const { path, estimate } = task;
    const seen = tracks.get(path)?.[stage];
    const from = seen?.from ?? Math.max(now, readyAt + estimate.waitMs);
    const innerEnd = placeAll(children.get(path) ?? [], from, seen?.to !== undefined);
    const expectedEnd = () => {
      if (isStack(task)) return Math.max(now, innerEnd + estimate.workMs);
      return Math.max(
        innerEnd,
        seen ? now + timeLeft(estimate.workMs, now - from) : from + estimate.workMs,
      );
    };
    const to = seen?.to ?? Math.max(from, expectedEnd());
    schedule.set(path, { from, to });
    if (seen?.outcome === 'failed' || seen?.outcome === 'cancelled') deadEnds.add(path);
    return to;
  }

  function placeAll(siblings: Task[], from: number, isOver: boolean): number {
    let end = from;
    for (const task of inOrderOfNeed(siblings)) {
      const { path, needs = [] } = task;
      const isBlocked = isOver || needs.some((need) => deadEnds.has(need));
      if (isBlocked && !tracks.get(path)?.[stage]) deadEnds.add(path);
      else
        end = Math.max(
          end,
          place(task, Math.max(from, ...needs.map((need) => schedule.get(need)?.to ?? from))),
        );
    }
    return end;
  }

  const root = tasks.find(({ path }) => path === ROOT);
  if (root) place(root, earliest);
  return schedule;
}
