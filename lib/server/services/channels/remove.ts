import type { Channel } from '@/lib/contracts/notifications';
import { recordAudit } from '@/lib/server/db/audit';
import { lockKey } from '@/lib/server/db/locks';
import { requireAdmin, type Context } from '../context';
import { auditedSettings, channelView, requireChannel } from './rows';

export async function removeChannel(context: Context, name: string): Promise<Channel> {
  requireAdmin(context, 'remove channels');
  return context.db.$transaction(async (tx) => {
    await lockKey(tx, `channel:${name}`);
    const channel = await requireChannel(tx, name);
    await tx.channel.deleteMany({ where: { name } });
    await recordAudit(tx, context.actor, 'channel.remove', channel, {
      before: auditedSettings(channel),
      after: null,
    });
    return channelView(channel);
  });
}
