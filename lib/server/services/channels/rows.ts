import type { Channel } from '@/lib/contracts/notifications';
import type { Channel as ChannelRow, Prisma } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';

export const channelInclude = {
  _count: { select: { deliveries: { where: { status: 'pending' } } } },
  deliveries: { where: { triedAt: { not: null } }, orderBy: { createdAt: 'desc' }, take: 1 },
} satisfies Prisma.ChannelInclude;

export function channelView(
  row: Prisma.ChannelGetPayload<{ include: typeof channelInclude }>,
): Channel {
  const { name, kind, host, sender, kinds, required, _count, deliveries } = row;
  const [newest] = [...deliveries, { triedAt: row.testedAt, error: row.testError }].sort(
    (one, other) => Number(other.triedAt) - Number(one.triedAt),
  );
  const last = newest?.triedAt ? { at: newest.triedAt.toISOString(), error: newest.error } : null;
  return { name, kind, host, sender, kinds, required, waiting: _count.deliveries, last };
}

export function auditedSettings({ kind, sender, host, kinds, required }: ChannelRow) {
  return { kind, sender, host, kinds, required };
}

export async function requireChannel(tx: Tx, name: string) {
  const channel = await tx.channel.findUnique({ where: { name }, include: channelInclude });
  if (!channel) throw new Refusal('not_found', `There is no channel called ${name}.`);
  return channel;
}
