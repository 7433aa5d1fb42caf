import { ACTIVE_JOB_STATUSES } from '@/lib/domain/lifecycle/status';
import { consentsFor, lackingConsent, type Change } from '@/lib/domain/update/changes';
import type { ChangeSet, Prisma } from '@/lib/generated/prisma/client';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { lockEnvironment } from '@/lib/server/db/locks';
import { wakeJob } from '@/lib/server/db/wake-ups';
import { LAPSES_AFTER_MS } from './store';

export const withChangeSets = {
  changeSets: { orderBy: { position: 'asc' } },
} satisfies Prisma.PreviewInclude;

export type PreviewRow = Prisma.PreviewGetPayload<{ include: typeof withChangeSets }>;

export function findPreview(tx: Tx, id: string): Promise<PreviewRow> {
  return tx.preview.findUniqueOrThrow({ where: { id }, include: withChangeSets });
}

export function changesOf({ changeSets }: { changeSets: ChangeSet[] }): Change[] {
  return changeSets.flatMap((row) => jsonColumn(row, 'changes'));
}

export function hasChangeSet({ changeSets }: PreviewRow, status: ChangeSet['status']): boolean {
  return changeSets.some((row) => row.status === status);
}

/** Those that its job has stopped for. */
export function awaitingYes(preview: PreviewRow): Change[] {
  const isSettled = !hasChangeSet(preview, 'preparing') && !hasChangeSet(preview, 'failed');
  return isSettled && !preview.isUndo && !preview.closedAt
    ? lackingConsent(preview, changesOf(preview))
    : [];
}

/** Says yes to all that it lists now, and to nothing that may come up later. */
export async function giveConsent(tx: Tx, preview: PreviewRow): Promise<void> {
  const allowed = [...new Set([...preview.allowed, ...consentsFor(changesOf(preview))])];
  await tx.preview.updateMany({ where: { id: preview.id }, data: { allowed } });
}

/** After a change to a preview: has its job wait for a yes, or go on. Gives what it has newly stopped for. Needs the row lock. */
export async function reviewPreview(tx: Tx, id: string): Promise<Change[]> {
  const preview = await findPreview(tx, id);
  await announceChange(tx, preview.environmentId);
  if (!preview.jobId || preview.closedAt) return [];
  const awaited = awaitingYes(preview);
  const status = awaited.length > 0 ? 'awaiting_confirmation' : 'running';
  const { count } = await tx.job.updateMany({
    where: {
      id: preview.jobId,
      cancelRequested: false,
      status: { in: ACTIVE_JOB_STATUSES, not: status },
    },
    data: { status },
  });
  if (count > 0) {
    const lapsesAt = awaited.length > 0 ? later(await databaseNow(tx), LAPSES_AFTER_MS) : null;
    await tx.preview.updateMany({ where: { id }, data: { lapsesAt } });
  }
  await wakeJob(tx, preview.jobId);
  return count > 0 ? awaited : [];
}

/**
 * Narrows each "yes to anything" to what its preview lists now. After a restore, the stack may have
 * had later updates, whose resources an old one would remove.
 */
export async function narrowConsents(tx: Tx): Promise<void> {
  const where = { closedAt: null, allowsAny: true };
  for (const { id, environmentId } of await tx.preview.findMany({ where })) {
    await lockEnvironment(tx, environmentId);
    await giveConsent(tx, await findPreview(tx, id));
    await tx.preview.updateMany({ where: { id }, data: { allowsAny: false } });
  }
}
