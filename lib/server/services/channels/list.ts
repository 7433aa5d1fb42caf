import type { Page } from '@/lib/contracts/common';
import type { Channel } from '@/lib/contracts/notifications';
import { requireAdmin, type Context } from '../context';
import { channelInclude, channelView } from './rows';

export async function listChannels(context: Context): Promise<Page<Channel>> {
  requireAdmin(context, 'list channels');
  const rows = await context.db.channel.findMany({
    include: channelInclude,
    orderBy: { name: 'asc' },
  });
  return { items: rows.map(channelView), nextCursor: null };
}
