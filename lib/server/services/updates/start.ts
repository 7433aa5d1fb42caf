import { maskedInputs } from '@/lib/domain/blueprint/compile';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { lackingConsent } from '@/lib/domain/update/changes';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Context } from '../context';
import type { Present } from '../environments/present';
import { planStep, remainingStacks, startJob } from '../environments/start-job';
import { holdExporters } from '../leases/launch';
import { closePreviews } from './close';
import { changesOf, giveConsent, reviewPreview, type PreviewRow } from './consent';

type Subject = Pick<Present, 'id' | 'name' | 'status'>;

/** Starts the job that carries a preview out. Its other steps are added once that is ready and has its yes. */
export async function startUpdate(
  tx: Tx,
  { actor }: Context,
  environment: Subject,
  previewId: string,
  { allowsAny = false } = {},
): Promise<void> {
  const { id: environmentId, status } = environment;
  const preview = await tx.preview.findUniqueOrThrow({
    where: { id: previewId },
    include: {
      revision: { omit: { compiled: true }, include: { version: { select: { number: true } } } },
    },
  });
  const { revision } = preview;
  await closePreviews(tx, { environmentId, id: { not: previewId } });
  const { exporterArns } = jsonColumn(preview, 'briefing');
  await holdExporters(
    tx,
    environmentId,
    { exporterArns, found: jsonColumn(revision, 'found') },
    true,
  );
  const stacks = await remainingStacks(tx, environmentId);
  const jobId = await startJob(tx, actor, {
    environmentId,
    previewId,
    statusBefore: status,
    kind: 'update',
    versionId: revision.versionId,
    steps: stacks.slice(0, 1).map(({ id }) => planStep('await_preview', id, [], { previewId })),
  });
  await tx.preview.updateMany({
    where: { id: previewId },
    data: { jobId, allowsAny, lapsesAt: null },
  });
  await reviewPreview(tx, previewId);
  await recordAudit(tx, actor, 'environment.update', environment, {
    jobId,
    previewId,
    version: revision.version.number,
    inputs: maskedInputs(jsonColumn(revision, 'parameters')),
    ...(allowsAny && { allowReplacement: true }),
  });
}

/** Says whether there was anything to say yes to. */
export async function confirm(
  tx: Tx,
  { actor }: Context,
  environment: Subject,
  preview: PreviewRow,
): Promise<boolean> {
  const confirmed = lackingConsent(preview, changesOf(preview)).map(
    (change) => `${change.action} ${pathOf(change)}`,
  );
  if (confirmed.length === 0) return false;
  await giveConsent(tx, preview);
  await reviewPreview(tx, preview.id);
  await recordAudit(tx, actor, 'environment.confirm', environment, {
    previewId: preview.id,
    confirmed,
  });
  return true;
}
