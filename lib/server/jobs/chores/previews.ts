import { DAY_MS } from '@/lib/domain/duration';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import type { Db } from '@/lib/server/db/client';
import { databaseNow } from '@/lib/server/db/clock';
import { systemContext, type Runtime } from '@/lib/server/services/context';
import { lockAndRead } from '@/lib/server/services/environments/locked';
import { deleteRevisions } from '@/lib/server/services/environments/revisions';
import { cancelUpdate } from '@/lib/server/services/updates/cancel';
import { closePreviews } from '@/lib/server/services/updates/close';

const BATCH_SIZE = 50;
const KEEP_UNUSED_MS = DAY_MS;

/** Gives up the previews that nobody has applied, and the updates that nobody has confirmed. */
export async function lapsePreviews(runtime: Runtime): Promise<boolean> {
  const { db } = runtime;
  const due = await db.preview.findMany({
    where: { lapsesAt: { lte: await databaseNow(db) } },
    select: { id: true, environmentId: true },
    take: BATCH_SIZE,
  });
  if (due.length === 0) return false;
  const context = await systemContext(runtime);
  for (const { id, environmentId } of due) {
    await db.$transaction(async (tx) => {
      const { now } = await lockAndRead(tx, environmentId);
      const preview = await tx.preview.findFirst({
        where: { id, lapsesAt: { lte: now } },
        include: { job: true },
      });
      if (!preview) return;
      if (preview.job && isActiveJob(preview.job))
        await cancelUpdate(
          tx,
          context,
          preview.job,
          'The update was cancelled, since nobody confirmed it within an hour.',
        );
      else await closePreviews(tx, { id });
    });
  }
  return due.length === BATCH_SIZE;
}

/** With their revisions, which may hold secrets that were never used. */
export function deleteUnusedPreviews(db: Db): Promise<void> {
  return db.$transaction(async (tx) => {
    const unused = await tx.preview.findMany({
      where: {
        jobId: null,
        closedAt: { lt: new Date(Date.now() - KEEP_UNUSED_MS) },
        changeSets: { none: { dueAt: { not: null } } },
      },
      select: { id: true, revisionId: true },
      take: 1000,
    });
    await tx.preview.deleteMany({ where: { id: { in: unused.map(({ id }) => id) } } });
    await deleteRevisions(
      tx,
      unused.map(({ revisionId }) => revisionId),
    );
  });
}
