import type { Need } from '@/lib/domain/guardrails/approval';
import { canRelaunch, isWaiting } from '@/lib/domain/lifecycle/status';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { confirmBooking } from '../bookings/rows';
import type { Context } from '../context';
import { launch } from '../environments/launch';
import type { Locked } from '../environments/locked';
import { latestJobOf, refuseIfBusy } from '../environments/present';
import { onBehalfOf, resolveAgain } from '../environments/resolve-again';
import { isSameRevision, storeRevision } from '../environments/revisions';
import { storeWaiting } from '../environments/waiting';
import {
  askingToExtend,
  askingToLaunch,
  askingToUpdate,
  keptLease,
  revisionToExtend,
} from '../guardrails/askings';
import { readRoom, type Room } from '../guardrails/headroom';
import { needsOf } from '../guardrails/verdict';
import { changeLease } from '../leases/put';
import { checkAtAws } from '../updates/apply';
import { findPreview } from '../updates/consent';
import { refuseToDropStack } from '../updates/resolve';
import { startUpdate } from '../updates/start';
import { statusOf } from '../updates/view';
import { askForApproval } from './ask';
import type { ApprovalRow } from './rows';

interface Prepared {
  room?: Room;
  /** The yeses that it needs now. Nothing if it would run something else, and has been asked for anew. */
  judge(tx: Tx, environment: Locked): Promise<Need[] | undefined>;
  run(tx: Tx, environment: Locked, approved: Need[]): Promise<unknown>;
}

/** Does what may ask AWS, before the transaction. All of it is done as whoever has asked. */
export async function prepare(context: Context, approval: ApprovalRow): Promise<Prepared> {
  const asker = await onBehalfOf(context, approval.requestedById, approval.environmentId);
  return { launch: prepareLaunch, update: prepareUpdate, extend: prepareExtension }[approval.kind](
    asker,
    approval,
  );
}

async function prepareLaunch(context: Context, approval: ApprovalRow): Promise<Prepared> {
  const { environmentId, terms } = approval;
  const revisionId = approval.revisionId ?? '';
  const resolved = {
    ...(await resolveAgain(context, environmentId, revisionId)),
    ttl: terms.seconds,
  };
  const isBooked = await context.db.booking.count({ where: { environmentId, attempts: 0 } });
  const room = isBooked ? undefined : await readRoom(context, resolved.target, resolved.footprint);
  return {
    room,
    async judge(tx, environment) {
      if (!canRelaunch({ ...environment, launched: environment.appliedRevisionId !== null }))
        throw new Refusal(
          'conflict',
          `${environment.name} has come up since, and a relaunch would delete what it holds.`,
        );
      if (
        !outlasts(environment, approval) &&
        (await isSameRevision(tx, context, revisionId, resolved))
      ) {
        const lease = terms.setsLease
          ? { seconds: terms.seconds, setsLease: true }
          : keptLease(environment);
        return needsOf(tx, askingToLaunch(tx, environment, resolved, lease, room));
      }
      const renewed = isWaiting(environment.status)
        ? (await storeWaiting(tx, context, environment, resolved, environment.status)).revisionId
        : await storeRevision(tx, context, resolved);
      await tx.booking.updateMany({
        where: { environmentId, attempts: 0 },
        data: { revisionId: renewed },
      });
      return askAnew(tx, context, environment, approval, renewed);
    },
    async run(tx, environment, approved) {
      if (isBooked && isWaiting(environment.status))
        return confirmBooking(tx, environment, approved);
      if (!isWaiting(environment.status))
        refuseIfBusy(environment.name, await latestJobOf(tx, environment.id));
      const ttl = terms.setsLease ? String(terms.seconds) : undefined;
      await launch(tx, context, environment, resolved, { ...terms.options, ttl });
    },
  };
}

async function prepareUpdate(context: Context, approval: ApprovalRow): Promise<Prepared> {
  const { previewId, terms } = approval;
  const preview = await findPreview(context.db, previewId ?? '');
  const status = statusOf(preview);
  if (status === 'preparing')
    throw new Refusal(
      'conflict',
      'AWS is still working out what it would change. Try again in a moment.',
    );
  if (status === 'failed')
    throw new Refusal(
      'conflict',
      'AWS could not work out what it would change, so it cannot be approved.',
    );
  const room = await checkAtAws(context, preview);
  return {
    room,
    judge: async (tx, environment) =>
      outlasts(environment, approval)
        ? askAnew(tx, context, environment, approval, preview.revisionId)
        : needsOf(tx, await askingToUpdate(tx, environment, preview.revisionId, room)),
    async run(tx, environment) {
      refuseIfBusy(environment.name, await latestJobOf(tx, environment.id));
      if (preview.changeSets.some(({ action }) => action === 'remove'))
        await refuseToDropStack(tx, context, environment);
      await startUpdate(tx, context, environment, preview.id, { allowsAny: terms.allowsAny });
    },
  };
}

function prepareExtension(context: Context, approval: ApprovalRow): Prepared {
  const { revisionId, terms } = approval;
  return {
    async judge(tx, environment) {
      const current = await revisionToExtend(tx, environment);
      return current === revisionId
        ? needsOf(tx, await askingToExtend(tx, environment, terms.seconds))
        : askAnew(tx, context, environment, approval, current);
    },
    run: (tx, environment) => changeLease(tx, context, environment, terms.seconds),
  };
}

const SLACK_MS = 60_000;

/** Whether a lease that the request leaves alone now ends later than it did when that was made. */
function outlasts({ expiresAt }: Locked, { terms, createdAt }: ApprovalRow): boolean {
  if (terms.setsLease !== false || terms.seconds === null) return false;
  return !expiresAt || Number(expiresAt) > Number(createdAt) + terms.seconds * 1000 + SLACK_MS;
}

async function askAnew(
  tx: Tx,
  context: Context,
  environment: Locked,
  approval: ApprovalRow,
  revisionId: string,
): Promise<undefined> {
  const { kind, needs, terms, reason, previewId } = approval;
  await askForApproval(tx, context, environment, {
    kind,
    revisionId,
    previewId: previewId ?? undefined,
    reason: reason ?? undefined,
    terms: { ...terms, ...(terms.setsLease === false && keptLease(environment)) },
    needs: needs.map((need) => ({ ...need, approvedBy: null })),
  });
}
