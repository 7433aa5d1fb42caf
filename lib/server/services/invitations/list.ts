import type { Page, PageQuery } from '@/lib/contracts/common';
import type { Invitation } from '@/lib/contracts/invitations';
import { requireAdmin, type Context } from '../context';
import { NEWEST_FIRST, olderThan, readPage, timeCursor } from '../paging';
import { invitationInclude, invitationViewer } from './rows';

export async function listInvitations(
  context: Context,
  query: PageQuery = {},
): Promise<Page<Invitation>> {
  requireAdmin(context, 'list the invitations');
  const { items, nextCursor } = await readPage(query, {
    rows: (take) =>
      context.db.invitation.findMany({
        where: olderThan(query.cursor),
        include: invitationInclude,
        orderBy: NEWEST_FIRST,
        take,
      }),
    cursorOf: timeCursor,
    view: (row) => row,
  });
  return { items: items.map(await invitationViewer(context.db, items)), nextCursor };
}
