import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { databaseNow } from '@/lib/server/db/clock';
import { requireAdmin, type Context } from '../context';
import { send } from '../notifications/send';
import { requireChannel } from './rows';

export async function testChannel(context: Context, name: string) {
  requireAdmin(context, 'test channels');
  const { db, actor, keyring, publicUrl } = context;
  const channel = await requireChannel(db, name);
  const me = await db.principal.findUniqueOrThrow({
    where: { id: actor.id },
    include: { contact: true },
  });
  await recordAudit(db, actor, 'channel.test', channel);
  const failure = await send(keyring, channel, (me.contact ?? me).handle, {
    id: newId('msg'),
    kind: 'test',
    title: 'A test from Stacklease',
    text: `${actor.name} is trying the channel ${name}.`,
    url: `${publicUrl}/channels`,
    createdAt: new Date().toISOString(),
    environment: null,
    expiresAt: null,
  });
  const error = failure?.reason ?? null;
  await db.channel.updateMany({
    where: { id: channel.id },
    data: { testedAt: await databaseNow(db), testError: error },
  });
  return { error };
}
