import { settingsOf, type Provider } from '@/lib/contracts/sign-in';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context } from '../context';
import { lockTeams } from '../teams/rows';
import { providerView, requireProvider } from './rows';

/** Its people stay, and the roles and teams that it gave them count as an admin's from now on. */
export async function removeProvider(context: Context, name: string): Promise<Provider> {
  requireAdmin(context, 'remove a sign-in provider');
  return context.db.$transaction(async (tx) => {
    await lockTeams(tx);
    const row = await requireProvider(tx, name);
    const view = providerView(context, row);
    await tx.signInProvider.deleteMany({ where: { id: row.id } });
    await recordAudit(tx, context.actor, 'provider.remove', row, {
      before: settingsOf(view),
      after: null,
    });
    return view;
  });
}
