import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/**
 * What this process has done. Only the launcher's copy of this module is scraped, so routes and
 * pages cannot count here. No label may hold a name, an id or anything else that users choose.
 */
export const processMetrics = new Registry();
const registers = [processMetrics];

const buckets = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60];

export const httpSeconds = new Histogram({
  name: 'stacklease_http_request_duration_seconds',
  help: 'How long requests took to answer, streams aside.',
  labelNames: ['method', 'route', 'status'],
  buckets,
  registers,
});

export const awsCalls = new Counter({
  name: 'stacklease_aws_calls_total',
  help: 'Calls to AWS, by outcome: ok, refused, throttled, credentials or unreachable.',
  labelNames: ['service', 'operation', 'outcome'],
  registers,
});

export const wakeUpDelaySeconds = new Histogram({
  name: 'stacklease_wake_up_delay_seconds',
  help: "How long a job's wake-up waited for a worker after it was due.",
  buckets,
  registers,
});

export const jobTurnSeconds = new Histogram({
  name: 'stacklease_job_turn_duration_seconds',
  help: 'How long a worker spent on one wake-up of a job.',
  labelNames: ['outcome'],
  buckets,
  registers,
});

export const choreSeconds = new Histogram({
  name: 'stacklease_chore_duration_seconds',
  help: 'How long each turn of a chore took.',
  labelNames: ['chore', 'outcome'],
  buckets,
  registers,
});

/** With `read`, it is read anew at each scrape. */
export function gauge(name: string, help: string, read?: () => number): Gauge {
  const made: Gauge = new Gauge({
    name: `stacklease_${name}`,
    help,
    registers,
    collect: read && (() => made.set(read())),
  });
  return made;
}

/** Times `work` with the outcome `ok` or `error`. */
export async function timed<T>(
  histogram: Histogram,
  labels: Record<string, string>,
  work: () => Promise<T>,
): Promise<T> {
  const stop = histogram.startTimer(labels);
  let outcome = 'error';
  try {
    const result = await work();
    outcome = 'ok';
    return result;
  } finally {
    stop({ outcome });
  }
}
