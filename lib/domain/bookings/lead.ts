import { percentile } from '@/lib/domain/collections';
import type { Basis, History } from '@/lib/domain/timeline/estimate';
import { expectedMs } from '@/lib/domain/timeline/forecast';
import type { Task } from '@/lib/domain/timeline/plan';
import { HOUR } from '@/lib/domain/typed-time';

/** A day's lease would run into the next day's launch. */
export const REPEATED_LEASE = 8 * HOUR;

/** From this many runs on, their own 95th percentile is believed. */
const ENOUGH_SAMPLES = 20;
/** How far above its estimate a task's 95th percentile is taken to lie until then. */
const SPREAD: Record<Basis, number> = { blueprint: 1.3, type: 1.6, table: 2 };

/** How long a job takes if each of its tasks takes its 95th percentile. */
export function slowRunMs(tasks: Task[], history: History, pace: number): number {
  const work = tasks.map((task) => {
    const { workMs, waitMs, basis } = task.estimate;
    const samples = history.byPath.get(task.path) ?? [];
    const high = (times: number[]) => percentile(times, 0.95) ?? 0;
    const guess = samples.length < ENOUGH_SAMPLES ? workMs * SPREAD[basis] : 0;
    return {
      ...task,
      estimate: {
        ...task.estimate,
        workMs: Math.max(guess, high(samples.map((sample) => sample.workMs))),
        waitMs: Math.max(waitMs, high(samples.map((sample) => sample.waitMs))),
      },
    };
  });
  return expectedMs({ realm: '', pace, work });
}

export interface Lead {
  /** What one slow attempt takes. */
  leastMs: number;
  /** What it takes to fail at the very end, clear that away, and try again. */
  fullMs: number;
}

/** What the portal itself may take to notice that something is due, or has failed. */
const SLACK_MS = { least: 10_000, onAws: 60_000 };
/** Launches that are due together start at two thirds of the target's pace, which leaves room for retries. */
const SPACING = 1.5;

export function leadOf(facts: {
  launchMs: number;
  deletionMs: number;
  pace: number;
  /** How long the target takes to send the launches that were booked earlier for about the same time. */
  queueMs: number;
}): Lead {
  const { launchMs, deletionMs, pace, queueMs } = facts;
  const slack = Math.max(SLACK_MS.least, SLACK_MS.onAws * pace);
  return {
    leastMs: launchMs + slack / 2,
    fullMs: 2 * launchMs + deletionMs + slack + SPACING * queueMs,
  };
}
