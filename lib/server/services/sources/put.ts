import type { PutSource, Source } from '@/lib/contracts/sources';
import { intervalSeconds, plainFolder, tokenOrigin } from '@/lib/domain/source-settings';
import type { Source as SourceRow } from '@/lib/generated/prisma/client';
import { invalidField } from '@/lib/server/core/errors';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context, type Saved } from '../context';
import { auditedSettings } from './audited';
import { seize } from './claim';
import { lockSource } from './rows';
import { runSync } from './run-sync';

/** The settings are kept even if the sync fails, which the answer's `error` then tells. */
export async function putSource(
  context: Context,
  name: string,
  request: PutSource,
): Promise<Saved<Source>> {
  requireAdmin(context, 'add or change git sources');
  const { created, claimed } = await context.db.$transaction(async (tx) => {
    await lockSource(tx, name);
    const present = await tx.source.findUnique({ where: { name } });
    const id = present?.id ?? newId('src');
    const settings = {
      url: request.url,
      branch: request.branch || null,
      folder: plainFolder(request.folder) ?? '',
      intervalSeconds: request.interval === null ? null : intervalSeconds(request.interval),
      sealedToken: sealedToken(context, id, request, present),
    };
    const keys = Object.keys(settings) as (keyof typeof settings)[];
    if (keys.some((key) => settings[key] !== present?.[key])) {
      const row = await tx.source.upsert({
        where: { id },
        create: { id, name, ...settings },
        update: { ...settings, commit: null },
      });
      const after = auditedSettings(row);
      await recordAudit(tx, context.actor, present ? 'source.change' : 'source.add', row, {
        ...after,
        before: present && auditedSettings(present),
        after,
        ...(present && present.sealedToken !== row.sealedToken && { tokenChanged: true }),
      });
    }
    return { created: !present, claimed: await seize(tx, { id }) };
  });
  return { created, saved: await runSync(context, claimed) };
}

function sealedToken(
  { keyring }: Context,
  id: string,
  { url, token }: PutSource,
  present: SourceRow | null,
): string | null {
  const kept = present?.sealedToken ?? null;
  if (token === undefined) {
    if (!present || !kept || tokenOrigin(url) === tokenOrigin(present.url)) return kept;
    const message =
      'The stored token is for another server. Give a token for this one, or remove it.';
    throw invalidField('token', 'token_for_other_server', message);
  }
  if (!token) return null;
  if (!tokenOrigin(url))
    throw invalidField('token', 'token_needs_https', 'A token is sent only to an https address.');
  return kept && keyring.open(kept, id) === token ? kept : keyring.seal(token, id);
}
