import type { Page } from '@/lib/contracts/common';
import type { Provider } from '@/lib/contracts/sign-in';
import { requireAdmin, type Context, type Runtime } from '../context';
import { providerInclude, providerView } from './rows';

export async function listProviders(context: Context): Promise<Page<Provider>> {
  requireAdmin(context, 'list the sign-in providers');
  const rows = await context.db.signInProvider.findMany({
    include: providerInclude,
    orderBy: { name: 'asc' },
  });
  return { items: rows.map((row) => providerView(context, row)), nextCursor: null };
}

/** All that someone who is not signed in learns of them. */
export function offeredProviders({ db }: Runtime) {
  return db.signInProvider.findMany({
    where: { enabled: true },
    select: { name: true, label: true },
    orderBy: { name: 'asc' },
  });
}
