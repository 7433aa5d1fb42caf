import { stackCause } from '@/lib/domain/lifecycle/cause';
import { databaseNow, later } from '@/lib/server/db/clock';
import { systemContext, type Context, type Runtime } from '@/lib/server/services/context';
import { noticeRestore } from '@/lib/server/services/leases/restore';
import { followRun } from '@/lib/server/services/rehearsals/follow';
import {
  AT_ONCE_ON_A_TARGET,
  failToStart,
  launchRun,
} from '@/lib/server/services/rehearsals/launch';
import { queueNightly } from '@/lib/server/services/rehearsals/nightly';
import { readRun, type Run } from '@/lib/server/services/rehearsals/rows';

const AFTER_FAULT_MS = 30_000;
const MOST_FAULTS = 3;
const UNEXPECTED = "An unexpected error kept it from starting. The portal's log has the cause.";

/** Queues the nightly runs that are due, and moves the others on. Safe from many processes. */
export async function tendRehearsals(runtime: Runtime): Promise<boolean> {
  const due = await runtime.db.$queryRaw<{ id: string; kind: 'night' | 'queued' | 'active' }[]>`
    SELECT "blueprintId" AS id, 'night' AS kind, "nextAt" AS since
    FROM "RehearsalSettings" WHERE "nextAt" <= now()
    UNION ALL
    SELECT id, CASE status WHEN 'queued' THEN 'queued' ELSE 'active' END, "createdAt"
    FROM "Rehearsal" run WHERE "dueAt" <= now() AND (status <> 'queued' OR (
      NOT EXISTS (
        SELECT FROM "Rehearsal"
        WHERE "blueprintId" = run."blueprintId" AND number < run.number AND "dueAt" IS NOT NULL
      ) AND ${AT_ONCE_ON_A_TARGET} > (
        SELECT count(*) FROM "Rehearsal"
        WHERE "targetId" = run."targetId" AND status IN ('launching', 'tearing_down')
      )
    ))
    ORDER BY kind, since`;
  if (due.length === 0) return false;
  const context = await systemContext(runtime);
  // A server's database can be restored under a portal that keeps running.
  if (!runtime.embedded && due.some(({ kind }) => kind === 'queued')) await noticeRestore(runtime);

  for (const { id, kind } of due) {
    if (kind === 'night') {
      await queueNightly(context, id);
      continue;
    }
    const run = await readRun(context.db, id);
    await (kind === 'queued' ? launchRun : followRun)(context, run).catch((error: unknown) =>
      afterFault(context, run, error),
    );
  }
  return due.some(({ kind }) => kind === 'night');
}

/** One that has launched is never given up, since it has yet to be torn down. */
async function afterFault(context: Context, run: Run, error: unknown): Promise<void> {
  const { db, log } = context;
  log.error({ err: error, rehearsalId: run.id }, 'A rehearsal could not be moved on');
  await db.rehearsal.updateMany({
    where: { id: run.id, dueAt: { not: null } },
    data: { faults: { increment: 1 }, dueAt: later(await databaseNow(db), AFTER_FAULT_MS) },
  });
  if (run.faults + 1 >= MOST_FAULTS) await failToStart(context, run, stackCause('', UNEXPECTED));
}
