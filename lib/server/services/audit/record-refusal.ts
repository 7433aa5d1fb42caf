import { isDeepStrictEqual } from 'node:util';
import { HOUR_MS, MINUTE_MS } from '@/lib/domain/duration';
import type { Prisma } from '@/lib/generated/prisma/client';
import type { Actor } from '@/lib/server/core/actor';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import type { Context } from '../context';
import type { Subject } from './subjects';

const REPEAT_MS = 10 * MINUTE_MS;
/** For each actor and action, so that a flood of one refusal cannot hide another. */
const MOST_IN_AN_HOUR = 60;

interface Refused {
  action: string;
  subject: Subject;
  details: Prisma.InputJsonObject;
  isStranger?: boolean;
}

/** Has a transaction of its own, since that of the refused write is rolled back. */
export async function recordRefusal({ db, actor }: Context, refused: Refused): Promise<void> {
  // A flood costs one read for each request, and queues for no lock.
  if ((await roomFor(db, actor, refused)) === 0) return;
  await db.$transaction(async (tx) => {
    const { action, subject, details } = refused;
    await lockKey(tx, `refusals:${actor.id}:${action}`);
    const room = await roomFor(tx, actor, refused);
    if (room === 0) return;
    await recordAudit(tx, actor, action, subject, {
      ...details,
      ...(room === 1 && { limitReached: true }),
    });
  });
}

/** How many more the log takes this hour, or none if this one is a repeat. */
async function roomFor(tx: Tx, actor: Actor, { action, subject, details, isStranger }: Refused) {
  const now = Date.now();
  const { address = null, token } = actor.client ?? {};
  // The system stands in for all strangers, of whom one must not hide the others.
  const whose = { actorId: actor.id, ...(isStranger && { address }) };
  const recent = await tx.auditEntry.findMany({
    where: { ...whose, action, at: { gt: new Date(now - HOUR_MS) } },
  });
  const isRepeat = recent.some(
    (row) =>
      now - Number(row.at) < REPEAT_MS &&
      isDeepStrictEqual(
        [row.subjectId, row.subjectName, row.tokenId, row.address, row.details],
        [subject.id, subject.name, token?.id ?? null, address, details],
      ),
  );
  return isRepeat ? 0 : Math.max(0, MOST_IN_AN_HOUR - recent.length);
}
