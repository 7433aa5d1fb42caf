import { randomBytes } from 'node:crypto';
import type { Channel, PutChannel } from '@/lib/contracts/notifications';
import { addressFault } from '@/lib/domain/notices/addresses';
import { INBOX, NOTICE_KINDS } from '@/lib/domain/notices/kinds';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { lockKey } from '@/lib/server/db/locks';
import { requireAdmin, type Context, type Saved } from '../context';
import { auditedSettings, channelInclude, channelView } from './rows';

/** What the request leaves out stays as it is. */
export async function putChannel(
  context: Context,
  name: string,
  { kind, url, ...request }: PutChannel,
): Promise<Saved<Channel>> {
  requireAdmin(context, 'add or change channels');
  const { db, actor, keyring } = context;
  if (name === INBOX)
    throw invalidField('name', 'invalid_name', 'That name is taken by the inbox.');
  const fault = url && addressFault(kind, url);
  if (fault) throw invalidField('url', 'invalid_address', fault);

  return db.$transaction(async (tx) => {
    await lockKey(tx, `channel:${name}`);
    const present = await tx.channel.findUnique({ where: { name } });
    if (present && present.kind !== kind)
      throw new Refusal(
        'conflict',
        `The channel ${name} is of the kind ${present.kind}. Choose another name.`,
      );
    const id = present?.id ?? newId('chn');
    const address = url ? { sealedUrl: keyring.seal(url, id), host: new URL(url).host } : present;
    if (!address) throw invalidField('url', 'required', 'A new channel needs its address.');
    const sender = kind === 'email' ? (request.sender ?? present?.sender) : null;
    if (sender === undefined)
      throw invalidField('sender', 'required', 'Give the address that mail comes from.');

    const kinds = request.kinds ?? present?.kinds ?? NOTICE_KINDS;
    const shown = {
      kind,
      sender,
      host: address.host,
      kinds: NOTICE_KINDS.filter((each) => kinds.includes(each)),
      required: request.required ?? present?.required ?? false,
    };
    const settings = { ...shown, sealedUrl: address.sealedUrl };
    const secret =
      kind === 'webhook' && !present ? `whsec_${randomBytes(32).toString('base64')}` : undefined;
    const row = await tx.channel.upsert({
      where: { name },
      create: { id, name, ...settings, sealedSecret: secret && keyring.seal(secret, id) },
      update: settings,
      include: channelInclude,
    });
    await recordAudit(tx, actor, present ? 'channel.change' : 'channel.add', row, {
      ...shown,
      before: present && auditedSettings(present),
      after: shown,
      ...(present && url && keyring.open(present.sealedUrl, id) !== url && { urlChanged: true }),
    });
    return { created: !present, saved: { ...channelView(row), secret } };
  });
}
