import { randomBytes } from 'node:crypto';
import type { Page } from '@/lib/contracts/common';
import type { Channel, PutChannel } from '@/lib/contracts/notifications';
import { addressFault } from '@/lib/domain/notices/addresses';
import { INBOX, NOTICE_KINDS } from '@/lib/domain/notices/kinds';
import type { Channel as ChannelRow, Prisma } from '@/lib/generated/prisma/client';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import { requireAdmin, type Context, type Saved } from '../context';
import { send } from './send';

const include = {
  _count: { select: { deliveries: { where: { status: 'pending' } } } },
  deliveries: { where: { triedAt: { not: null } }, orderBy: { createdAt: 'desc' }, take: 1 },
} satisfies Prisma.ChannelInclude;

function channelView(row: Prisma.ChannelGetPayload<{ include: typeof include }>): Channel {
  const { name, kind, host, sender, kinds, required, _count, deliveries } = row;
  const [newest] = deliveries;
  const last = newest?.triedAt ? { at: newest.triedAt.toISOString(), error: newest.error } : null;
  return { name, kind, host, sender, kinds, required, waiting: _count.deliveries, last };
}

function auditedSettings({ kind, sender, host, kinds, required }: ChannelRow) {
  return { kind, sender, host, kinds, required };
}

async function requireChannel(tx: Tx, name: string) {
  const channel = await tx.channel.findUnique({ where: { name }, include });
  if (!channel) throw new Refusal('not_found', `There is no channel called ${name}.`);
  return channel;
}

export async function listChannels(context: Context): Promise<Page<Channel>> {
  requireAdmin(context, 'list channels');
  const rows = await context.db.channel.findMany({ include, orderBy: { name: 'asc' } });
  return { items: rows.map(channelView), nextCursor: null };
}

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
      include,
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
  return { error: failure?.reason ?? null };
}
