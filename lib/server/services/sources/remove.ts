import type { Source } from '@/lib/contracts/sources';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context } from '../context';
import { auditedSettings } from './audited';
import { lockSource, requireSource } from './rows';
import { sourceView } from './view';

/** Its blueprints stay as they are, and can be edited again. */
export async function removeSource(context: Context, name: string): Promise<Source> {
  requireAdmin(context, 'remove git sources');
  return context.db.$transaction(async (tx) => {
    await lockSource(tx, name);
    const source = await requireSource(tx, name);
    await tx.blueprint.updateMany({ where: { sourceId: source.id }, data: { sourceId: null } });
    await tx.source.delete({ where: { id: source.id } });
    await recordAudit(tx, context.actor, 'source.remove', source, {
      before: auditedSettings(source),
      after: null,
    });
    return sourceView(source);
  });
}
