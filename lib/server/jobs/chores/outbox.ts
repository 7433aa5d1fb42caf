import { DAY_MS } from '@/lib/domain/duration';
import type { Message } from '@/lib/domain/notices/formats';
import { undeliveredNotice } from '@/lib/domain/notices/wording';
import type { Prisma } from '@/lib/generated/prisma/client';
import type { Db, Tx } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import type { Runtime } from '@/lib/server/services/context';
import { send, type SendFailure } from '@/lib/server/services/notifications/send';
import { tellAdmins } from '@/lib/server/services/notifications/tell';

/** The pauses between attempts, which add up to about a day. */
const PAUSES_MS = [2, 10, 60, 300, 1800, 7200, 21_600, 50_400].map((seconds) => seconds * 1000);
/** A warning is of use only in time, so the admins hear of it long before the attempts run out. */
const ESCALATE_AFTER = 3;
/** Outlasts a slow mail server's every answer. */
const CLAIM_MS = 90_000;
const AT_ONCE = 5;
const KEEP_NOTICES_MS = 90 * DAY_MS;

const include = {
  channel: true,
  recipient: { select: { handle: true } },
  notice: {
    include: {
      environment: {
        select: {
          id: true,
          name: true,
          status: true,
          expiresAt: true,
          owner: { select: { name: true } },
          target: { select: { name: true, simulated: true } },
          desiredRevision: {
            select: { version: { select: { blueprint: { select: { slug: true } } } } },
          },
        },
      },
    },
  },
} satisfies Prisma.DeliveryInclude;

type Row = Prisma.DeliveryGetPayload<{ include: typeof include }>;

/** Sends what is due. Each channel has a lane of its own, so one that hangs holds up no other. */
export function createOutbox(runtime: Runtime) {
  const { db, log } = runtime;
  const lanes = new Map<string, Promise<void>>();
  return {
    async send(signal: AbortSignal): Promise<void> {
      const channels = await db.$queryRaw<{ id: string }[]>`
        SELECT DISTINCT "channelId" AS id FROM "Delivery" WHERE "dueAt" <= now()`;
      for (const { id } of channels.filter((channel) => !lanes.has(channel.id))) {
        const lane = drain(runtime, id, signal)
          .catch((error: unknown) => log.error({ err: error }, 'The outbox failed'))
          .finally(() => lanes.delete(id));
        lanes.set(id, lane);
      }
    },
    idle: () => Promise.all(lanes.values()),
  };
}

async function drain(runtime: Runtime, channelId: string, signal: AbortSignal): Promise<void> {
  const { db } = runtime;
  while (!signal.aborted) {
    const now = await databaseNow(db);
    const due = await db.delivery.findMany({
      where: { channelId, dueAt: { lte: now } },
      include,
      orderBy: { dueAt: 'asc' },
      take: AT_ONCE,
    });
    if (due.length === 0) return;
    await Promise.all(due.map((row) => deliver(runtime, row, now)));
  }
}

async function deliver({ db, keyring, publicUrl }: Runtime, row: Row, now: Date): Promise<void> {
  const { id, channel, recipient, notice } = row;
  const attempts = row.attempts + 1;
  const where = { id, attempts: row.attempts, status: 'pending' as const };
  if (isOutdated(notice)) {
    await db.delivery.updateMany({ where, data: { status: 'dropped', dueAt: null } });
    return;
  }
  const { count } = await db.delivery.updateMany({
    where,
    data: { attempts, dueAt: later(now, CLAIM_MS) },
  });
  if (count === 0) return;

  const failure = await send(keyring, channel, recipient?.handle, messageOf(notice, publicUrl));
  const pauseMs = failure && !failure.isFinal ? PAUSES_MS[attempts - 1] : undefined;
  await db.$transaction(async (tx) => {
    const endedAt = await databaseNow(tx);
    const dueAt = pauseMs === undefined ? null : later(endedAt, pauseMs);
    await tx.delivery.updateMany({
      where: { id },
      data: {
        status: dueAt ? 'pending' : failure ? 'failed' : 'sent',
        dueAt,
        triedAt: row.triedAt ?? endedAt,
        error: failure?.reason ?? null,
      },
    });
    const isHopeless =
      !dueAt || attempts >= ESCALATE_AFTER || Number(dueAt) > Number(notice.expiresAt);
    if (failure && notice.kind === 'expiring' && isHopeless) await escalate(tx, row, failure);
  });
}

function isOutdated({ kind, expiresAt, environment }: Row['notice']): boolean {
  if (kind !== 'expiring') return false;
  return environment?.status === 'deleted' || Number(environment?.expiresAt) !== Number(expiresAt);
}

async function escalate(tx: Tx, { notice, channel }: Row, { reason }: SendFailure): Promise<void> {
  const { count } = await tx.notice.updateMany({
    where: { id: notice.id, escalated: false },
    data: { escalated: true },
  });
  if (count === 0) return;
  const why = `It was for ${notice.environment?.owner.name}, through the channel ${channel.name}. ${reason}`;
  await tellAdmins(tx, undeliveredNotice(notice, why), notice.environmentId);
}

function messageOf(notice: Row['notice'], publicUrl: string): Message {
  const { id, kind, title, text, path, environment } = notice;
  return {
    id,
    kind,
    title,
    text,
    url: publicUrl + path,
    createdAt: notice.createdAt.toISOString(),
    expiresAt: notice.expiresAt?.toISOString() ?? null,
    environment: environment && {
      id: environment.id,
      name: environment.name,
      owner: environment.owner.name,
      blueprint: environment.desiredRevision.version.blueprint.slug,
      target: environment.target.name,
      simulated: environment.target.simulated,
    },
  };
}

export async function deleteOldNotices(db: Db): Promise<void> {
  await db.notice.deleteMany({
    where: { createdAt: { lt: new Date(Date.now() - KEEP_NOTICES_MS) } },
  });
}
