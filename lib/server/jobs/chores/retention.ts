import { ACTIVE_JOB_STATUSES } from '@/lib/domain/lifecycle/status';
import { CONTAINER_TYPES } from '@/lib/domain/teardown/containers';
import type { Db } from '@/lib/server/db/client';

const JOBS_AT_ONCE = 100;

/**
 * Deletes the events of jobs that ended more than `seconds` ago. Until an environment is deleted,
 * it keeps the few that later steps rest on: failures tell a receipt which names are another's and
 * a stuck rollback what to skip, and a container is emptied only if it is the one that was made.
 */
export async function deleteOldEvents(db: Db, seconds: number, signal: AbortSignal) {
  for (let after = ''; !signal.aborted;) {
    const [{ last }] = await db.$queryRaw<[{ last: string | null }]>`
      WITH old AS (
        SELECT job.id, environment.status = 'deleted' AS gone
        FROM "Job" job JOIN "Environment" environment ON environment.id = job."environmentId"
        WHERE job.id > ${after} AND job."finishedAt" < now() - make_interval(secs => ${seconds})
          AND EXISTS (SELECT FROM "Event" WHERE "jobId" = job.id)
          AND NOT EXISTS (
            SELECT FROM "Job" WHERE "environmentId" = environment.id
              AND status = ANY(${ACTIVE_JOB_STATUSES}::"JobStatus"[])
          )
        ORDER BY job.id LIMIT ${JOBS_AT_ONCE}
      ), deleted AS (
        DELETE FROM "Event" USING old WHERE "jobId" = old.id AND (old.gone OR NOT (
          status LIKE '%FAILED' OR status = 'UPDATE_ROLLBACK_IN_PROGRESS'
          OR (status = 'CREATE_COMPLETE' AND "resourceType" = ANY(${CONTAINER_TYPES}::text[]))
        ))
      )
      SELECT max(id) AS last FROM old`;
    if (!last) return;
    after = last;
  }
}
