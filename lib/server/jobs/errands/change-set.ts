import { placedIn, stackCause } from '@/lib/domain/lifecycle/cause';
import { withinOf } from '@/lib/domain/lifecycle/nested';
import { backoffMs } from '@/lib/domain/lifecycle/pacing';
import { confirmationNotice } from '@/lib/domain/notices/wording';
import { maskerFor } from '@/lib/domain/secrets';
import { summaryOfChanges } from '@/lib/domain/update/changes';
import { isChangeSetUnfit } from '@/lib/server/aws/change-sets';
import { isAwsFailure, isRefused } from '@/lib/server/aws/failure';
import { later, waitUntil } from '@/lib/server/db/clock';
import { openOutputs, secretsOf } from '@/lib/server/db/revision-secrets';
import type { Runtime } from '@/lib/server/services/context';
import { lockAndRead } from '@/lib/server/services/environments/locked';
import { tellOwner } from '@/lib/server/services/notifications/tell';
import { reviewPreview } from '@/lib/server/services/updates/consent';
import { weighFailure } from '../contact';
import { onBehalfOf, requesterSelect } from '../requester';
import { withErrand, type Fenced } from './claim';
import { prepare, turnInclude, type Progress, type Turn } from './prepare';

/** One turn of a change set: a step towards knowing what it lists, or its deletion once nobody needs it. */
export function advanceChangeSet(runtime: Runtime, id: string): Promise<void> {
  return withErrand(
    runtime,
    ({ where, data }) => runtime.db.changeSet.updateMany({ where: { id, ...where }, data }),
    (fenced) => takeTurn(runtime, id, fenced),
  );
}

async function takeTurn(runtime: Runtime, id: string, fenced: Fenced): Promise<void> {
  const { db, aws, keyring } = runtime;
  const row = await db.changeSet.findUnique({ where: { id }, include: turnInclude });
  if (!row?.stack) return;
  const { stack, preview } = row;
  const { target, stacks } = preview.environment;
  const secrets = [
    ...secretsOf(keyring, [preview.from, preview.revision]),
    ...stacks.flatMap((each) => Object.values(openOutputs(keyring, each))),
  ];
  const requester = await db.principal.findUnique({
    where: { id: preview.requestedById },
    select: requesterSelect,
  });
  const turn = {
    runtime,
    target,
    cloud: onBehalfOf(aws, requester).cloudOf(target),
    fenced,
    row,
    stack,
    secrets,
    mask: maskerFor(secrets),
  };
  const isWanted = row.status === 'preparing' && !preview.closedAt;
  const progress = await (isWanted ? prepare(turn) : sweep(turn)).catch((error: unknown) =>
    afterFailure(turn, isWanted, error),
  );
  await fenced((claim) => store(turn, claim, progress));
}

async function sweep({ runtime, cloud, row, stack }: Turn): Promise<Progress> {
  if (row.isAtAws) {
    await waitUntil(runtime.db, await cloud.reserveWrite());
    await (row.arn
      ? cloud.changeSets.remove(row.arn)
      : cloud.changeSets.remove(row.name, stack.arn ?? ''));
  }
  return { isAtAws: false };
}

const MAX_SWEEP_FAILURES = 60;

function afterFailure(
  { runtime, row, stack, mask }: Turn,
  isWanted: boolean,
  error: unknown,
): Progress {
  if (!isAwsFailure(error)) throw error;
  const failures = row.failures + 1;
  // One that cannot be deleted costs nothing, and goes with the stack's next update.
  const isHopeless =
    (isRefused(error) && !isChangeSetUnfit(error)) || failures > MAX_SWEEP_FAILURES;
  const againInMs = backoffMs(failures, Math.random());
  if (!isWanted) return isHopeless ? { isAtAws: false } : { failures, againInMs };
  if (isRefused(error))
    return { status: 'failed', cause: stackCause(stack.name, mask(error.message)) };
  const lost = weighFailure(runtime, error, { stackId: stack.id, failuresInARow: failures, mask });
  return {
    failures,
    lostContact: lost?.message ?? row.lostContact,
    againInMs,
  };
}

function store(
  { runtime, row }: Turn,
  claim: Date,
  { againInMs, cause, ...columns }: Progress,
): Promise<void> {
  const { id, previewId, stackKey } = row;
  return runtime.db.$transaction(async (tx) => {
    const environment = await lockAndRead(tx, row.preview.environmentId);
    const held = await tx.changeSet.findFirst({
      where: { id, dueAt: claim },
      include: { preview: true },
    });
    if (!held) return;
    const next = { ...held, failures: 0, lostContact: null, ...columns };
    const isLitter = next.isAtAws && (held.preview.closedAt !== null || next.status !== 'ready');
    const pauseMs = againInMs ?? (isLitter ? 0 : undefined);
    const dueAt = pauseMs === undefined ? null : later(environment.now, pauseMs);
    await tx.changeSet.updateMany({
      where: { id },
      data: {
        failures: 0,
        lostContact: null,
        ...columns,
        dueAt,
        ...(cause && { cause: placedIn(withinOf(stackKey), cause) }),
      },
    });
    if (dueAt && next.status === held.status && next.lostContact === held.lostContact) return;
    const awaited = await reviewPreview(tx, previewId);
    // Whoever gave the first yes may have walked away since.
    const hasBegun = (await tx.plan.count({ where: { jobId: held.preview.jobId ?? '' } })) > 0;
    if (awaited.length > 0 && hasBegun)
      await tellOwner(tx, environment, confirmationNotice(environment, summaryOfChanges(awaited)));
  });
}
