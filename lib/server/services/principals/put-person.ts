import type { Principal, PutPerson } from '@/lib/contracts/principals';
import { isAtLeast } from '@/lib/domain/roles';
import { Refusal } from '@/lib/server/core/errors';
import { requireAdmin, type Context, type Saved } from '../context';
import { savePrincipal } from './save';
import { refuseUnconfirmed } from './view';

export async function putPerson(
  context: Context,
  email: string,
  request: PutPerson,
): Promise<Saved<Principal>> {
  requireAdmin(context, 'add or change people');
  return savePrincipal(context, 'person', email, (_tx, present) => {
    if (present?.id === context.installation.firstAdminId && request.role !== 'admin') {
      throw new Refusal('conflict', 'The first admin stays an admin, so that there is always one.');
    }
    if (present && !request.addressConfirmed && !isAtLeast(present.role, request.role))
      refuseUnconfirmed('role', present);
    return {
      name: request.name ?? present?.name ?? email,
      role: request.role,
      contactId: null,
      addressConfirmed: request.addressConfirmed ?? present?.addressConfirmed ?? true,
    };
  });
}
