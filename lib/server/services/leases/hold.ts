import type { Expiry, PutExpiry } from '@/lib/contracts/leases';
import type { HoldReason } from '@/lib/domain/lease/deadline';
import { holdNotice } from '@/lib/domain/notices/wording';
import type { Installation } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { CHANGE_CHANNEL } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow } from '@/lib/server/db/clock';
import { lockKey } from '@/lib/server/db/locks';
import { requireAdmin, type Context } from '../context';
import { tellAdmins } from '../notifications/tell';

/** Each expiry shares this lock, and a hold takes it, so that none slips past a hold. */
export const EXPIRY_LOCK = 'expiry';
const SUBJECT_NAME = 'Expiry';

export async function getExpiry({ db, embedded }: Context): Promise<Expiry> {
  const installation = await db.installation.findFirstOrThrow();
  const { expiryHold: reason, heldAt } = installation;
  const hold = reason &&
    heldAt && {
      reason,
      since: heldAt.toISOString(),
      needsComparison: needsComparison(installation),
    };
  return { hold, embedded };
}

export async function putExpiry(
  context: Context,
  { held, force = false }: PutExpiry,
): Promise<Expiry> {
  requireAdmin(context, 'hold or resume expiry');
  await context.db.$transaction((tx) =>
    held ? holdExpiry(tx, context, 'admin') : resume(tx, context, force),
  );
  return getExpiry(context);
}

/** Stops all expiry until an admin resumes it. Warnings still go out. */
export async function holdExpiry(
  tx: Tx,
  { actor }: Pick<Context, 'actor'>,
  reason: HoldReason,
): Promise<void> {
  await lockKey(tx, EXPIRY_LOCK);
  const { id, expiryHold } = await tx.installation.findFirstOrThrow();
  // A restore asks more of whoever resumes, so it takes the place of another reason.
  if (expiryHold && reason !== 'restore') return;
  await tx.installation.updateMany({ data: { expiryHold: reason, heldAt: await databaseNow(tx) } });
  await recordAudit(
    tx,
    actor,
    'expiry.hold',
    { id, name: SUBJECT_NAME },
    { reason, before: { hold: expiryHold }, after: { hold: reason } },
  );
  await tellAdmins(tx, holdNotice(reason));
}

function needsComparison({ expiryHold, heldAt, comparedAt }: Installation): boolean {
  return expiryHold === 'restore' && !(comparedAt && heldAt && comparedAt > heldAt);
}

async function resume(tx: Tx, { actor }: Context, force: boolean): Promise<void> {
  await lockKey(tx, EXPIRY_LOCK);
  const installation = await tx.installation.findFirstOrThrow();
  if (!installation.expiryHold) return;
  if (needsComparison(installation) && !force) {
    throw new Refusal(
      'conflict',
      'The database has been restored, so compare it with AWS first: on the Expiry page, or with "stacklease reconcile". Every target that has environments must answer.',
    );
  }
  // Owners have seen that nothing expires, so what is due or nearly so gets its whole notice anew.
  const graced = await tx.$queryRaw<{ expiresAt: Date }[]>`
    WITH graced AS (
      UPDATE "Environment" SET "inGrace" = true, "lastWarningId" = NULL,
        "expiresAt" = now() + "noticeMs" * interval '1 millisecond',
        "leaseEndsAt" = now() + "noticeMs" * interval '1 millisecond',
        "warnAt" = ARRAY[now()], "leaseDueAt" = now(), sequence = sequence + 1, "updatedAt" = now()
      WHERE status NOT IN ('deleting', 'deleted')
        AND "expiresAt" < now() + "noticeMs" * interval '1 millisecond'
      RETURNING id, "expiresAt"
    )
    SELECT "expiresAt", pg_notify(${CHANGE_CHANNEL}, id)::text FROM graced ORDER BY "expiresAt" DESC`;
  await tx.installation.updateMany({
    data: { expiryHold: null, heldAt: null, reviewedUntil: graced[0]?.expiresAt },
  });
  const subject = { id: installation.id, name: SUBJECT_NAME };
  await recordAudit(tx, actor, 'expiry.resume', subject, {
    graced: graced.length,
    force,
    before: { hold: installation.expiryHold },
    after: { hold: null },
  });
}
