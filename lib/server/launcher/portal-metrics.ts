import { Gauge, Registry } from 'prom-client';
import { ACTIVE_JOB_STATUSES } from '@/lib/domain/lifecycle/status';
import type { Db } from '@/lib/server/db/client';
import { liveProcesses } from '@/lib/server/db/processes';

const FIGURES = {
  queue_lag_seconds: 'How long the oldest wake-up that is due has waited for a worker.',
  queue_length: 'Wake-ups that are due and wait for a worker.',
  oldest_job_seconds: 'The age of the oldest job that is queued or running.',
  stacks_out_of_contact: 'Stacks whose last read from AWS failed.',
  deliveries_waiting: 'Notifications that have yet to go out through a channel.',
  expiry_held: '1 while expiry is on hold.',
};

/** What the database says of the whole portal, read at each scrape. Every process gives the same. */
export async function portalMetrics(db: Db): Promise<string> {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name: `stacklease_${name}`, help, labelNames, registers: [registry] });

  const [figures] = await db.$queryRaw<[Record<string, number>]>`
    SELECT coalesce(extract(epoch FROM now() - min(run_at)), 0)::float8 AS queue_lag_seconds,
      count(*)::int AS queue_length,
      (SELECT coalesce(extract(epoch FROM now() - min("createdAt")), 0)::float8 FROM "Job"
        WHERE status = ANY(${ACTIVE_JOB_STATUSES}::"JobStatus"[]) AND status <> 'awaiting_confirmation'
      ) AS oldest_job_seconds,
      (SELECT count(*)::int FROM "Stack" WHERE "lostContact" IS NOT NULL AND "goneAt" IS NULL) AS stacks_out_of_contact,
      (SELECT count(*)::int FROM "Delivery" WHERE "dueAt" IS NOT NULL AND status = 'pending') AS deliveries_waiting,
      (SELECT count("expiryHold")::int FROM "Installation") AS expiry_held
    FROM graphile_worker.jobs WHERE run_at <= now() AND locked_at IS NULL AND attempts < max_attempts`;
  for (const [name, help] of Object.entries(FIGURES)) gauge(name, help).set(figures[name] ?? 0);

  const jobs = gauge('jobs', 'Jobs, finished ones too.', 'kind', 'status');
  for (const { _count, ...labels } of await db.job.groupBy({
    by: ['kind', 'status'],
    _count: true,
  }))
    jobs.set(labels, _count);
  const environments = gauge('environments', 'Environments, deleted ones too.', 'status');
  for (const { _count, status } of await db.environment.groupBy({ by: ['status'], _count: true }))
    environments.set({ status }, _count);
  const workers = (await liveProcesses(db)).filter(({ works }) => works);
  gauge('workers', 'Workers with a recent heartbeat.').set(workers.length);
  return registry.metrics();
}
