import type { Principal, PutServiceAccount } from '@/lib/contracts/principals';
import { invalidField } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { requireAdmin, type Context, type Saved } from '../context';
import { savePrincipal } from './save';
import { findPrincipal } from './view';

export async function putServiceAccount(
  context: Context,
  name: string,
  { role, contact }: PutServiceAccount,
): Promise<Saved<Principal>> {
  requireAdmin(context, 'add or change service accounts');
  return savePrincipal(context, 'service_account', name, async (tx, present) => ({
    name,
    role,
    addressConfirmed: true,
    contactId: contact
      ? await personWithAddress(tx, contact)
      : (present?.contactId ?? (await personBehind(tx, context.actor.id))),
  }));
}

async function personWithAddress(tx: Tx, email: string): Promise<string> {
  const person = await findPrincipal(tx, 'person', email);
  if (person) return person.id;
  throw invalidField(
    'contact',
    'unknown_contact',
    `Nobody has the address ${email}. Add the person first.`,
  );
}

async function personBehind(tx: Tx, id: string): Promise<string> {
  return (await tx.principal.findUniqueOrThrow({ where: { id } })).contactId ?? id;
}
