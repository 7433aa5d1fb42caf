import { withinOf } from '@/lib/domain/lifecycle/nested';
import { STUCK_STATUS } from '@/lib/domain/lifecycle/stack-status';
import { NO_BRIEFING } from '@/lib/domain/update/briefing';
import { consentsToUndo } from '@/lib/domain/update/changes';
import type { Step } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { appendNote } from '@/lib/server/db/events';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { lockAndRead } from '@/lib/server/services/environments/locked';
import { remainingStacks, type PlannedStep } from '@/lib/server/services/environments/start-job';
import { deletionSteps } from '@/lib/server/services/teardown/steps';
import { changesOf, findPreview, withChangeSets } from '@/lib/server/services/updates/consent';
import { storePreview } from '@/lib/server/services/updates/store';
import type { StepRun } from '../step';
import { addStackSteps, type OfPreview } from './await-preview';

/** CloudFormation rolls back only the stack that failed. Those that were done before it are updated back. */
export async function undo(tx: Tx, run: StepRun): Promise<void> {
  const { runtime, stack, step } = run;
  const { environmentId } = stack;
  const roots = await remainingStacks(tx, environmentId);
  const failed = await tx.preview.findFirst({
    where: { environmentId, jobId: { not: null }, isUndo: false },
    include: { ...withChangeSets, revision: { select: { compiled: true } } },
    orderBy: { job: { number: 'desc' } },
  });
  if (!failed || failed.applied || roots.some(({ status }) => status === STUCK_STATUS)) return;
  const done = roots.filter(({ aheadAtId }) => aheadAtId === failed.revisionId);
  const added = roots.filter(({ revisionId }) => revisionId === failed.revisionId);
  if (done.length + added.length === 0) return;

  // What never ran may be just what its owner said no to.
  const changeSets = failed.changeSets.filter(({ stackId }) =>
    done.some(({ id }) => id === stackId),
  );
  const previewId = await storePreview(
    tx,
    runtime.keyring,
    {
      environmentId,
      jobId: step.jobId,
      requestedById: failed.requestedById,
      isUndo: true,
      fromId: failed.revisionId,
      revisionId: failed.fromId,
      briefing: NO_BRIEFING,
      allowed: consentsToUndo(changesOf({ changeSets })),
    },
    (_stack, old) => old.aheadAtId === null,
  );
  await appendNote(tx, stack, step.jobId, 'Taking back what the update did to the other stacks.');

  // A new stack may import what the others are about to stop exporting, so it goes first unless they stand on it.
  const needed = jsonColumn(failed.revision, 'compiled').flatMap(({ key, needs = [] }) =>
    done.some((each) => each.key === key) ? needs : [],
  );
  const goFirst = added.some(({ key }) => needed.includes(key)) ? [] : added;
  const first = asUndoing(await deletionSteps(tx, await lockAndRead(tx, environmentId), goFirst));
  await addStackSteps(tx, run, await findPreview(tx, previewId), first);
}

export function asUndoing(steps: PlannedStep[]): PlannedStep[] {
  return steps.map((step) => ({ ...step, state: { ...step.state, undoes: true } }));
}

/** Such a stack is not as its environment's revision has it, so the next update looks at it again. */
export async function tellOfFailedUndo(tx: Tx, { step }: StepRun, steps: Step[]): Promise<void> {
  const { fromId } = await findPreview(tx, (step.state as OfPreview).previewId);
  for (const failed of steps.filter(({ status }) => status === 'failed')) {
    const stack = await tx.stack.update({
      where: { id: failed.stackId },
      data: { aheadAtId: fromId },
    });
    const { reason } = jsonColumn(failed, 'result');
    await appendNote(
      tx,
      stack,
      step.jobId,
      `${withinOf(stack.key) ?? stack.name} could not be taken back. ${reason}`,
    );
  }
}
