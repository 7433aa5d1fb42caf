import { chosenKinds, INBOX_ROUTE, type Route } from '@/lib/domain/notices/kinds';
import type { Wording } from '@/lib/domain/notices/wording';
import type { Prisma } from '@/lib/generated/prisma/client';
import { newId } from '@/lib/server/core/ids';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { routeOf } from './routes';

const ADMINS = { kind: 'person', role: 'admin' } satisfies Prisma.PrincipalWhereInput;

/** Tells the owner and, of a service account, its contact. The admins hear too of what is stuck. */
export function tellOwner(
  tx: Tx,
  { id, ownerId }: { id: string; ownerId: string },
  wording: Wording,
) {
  const owners = [{ id: ownerId }, { contactFor: { some: { id: ownerId } } }];
  return tell(tx, { OR: wording.kind === 'stuck' ? [...owners, ADMINS] : owners }, wording, id);
}

export function tellAdmins(tx: Tx, wording: Wording, environmentId?: string | null) {
  return tell(tx, ADMINS, wording, environmentId);
}

/** Fills the inboxes and the outbox in the caller's transaction, and gives the notice's id. */
export async function tell(
  tx: Tx,
  whom: Prisma.PrincipalWhereInput,
  wording: Wording,
  environmentId?: string | null,
): Promise<string> {
  const noticeId = newId('msg');
  const recipients = await tx.principal.findMany({
    where: { AND: [whom, { kind: { not: 'system' }, removedAt: null }] },
  });
  const wanting = (route: Route) =>
    recipients.filter((each) =>
      chosenKinds(route, jsonColumn(each, 'choices')).includes(wording.kind),
    );
  const deliveries = (await tx.channel.findMany()).flatMap((channel) => {
    const takers = wanting(routeOf(channel));
    const people = takers.filter(({ kind }) => kind === 'person').map(({ id }) => id);
    const addressees = channel.kind === 'email' ? people : takers.slice(0, 1).map(() => null);
    return addressees.map((recipientId) => ({
      id: newId('out'),
      noticeId,
      channelId: channel.id,
      recipientId,
    }));
  });

  await tx.notice.createMany({ data: { id: noticeId, environmentId, ...wording } });
  await tx.inboxItem.createMany({
    data: wanting(INBOX_ROUTE).map(({ id }) => ({ noticeId, principalId: id })),
  });
  await tx.delivery.createMany({ data: deliveries });
  return noticeId;
}
