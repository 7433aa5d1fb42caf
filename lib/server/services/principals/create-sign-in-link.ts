import type { SignInLink } from '@/lib/contracts/principals';
import { storeSignInLink } from '@/lib/server/auth/sign-in-link';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context } from '../context';
import { requirePrincipal } from './view';

const OWN_LINK_MINUTES = 15;
/** A link for someone else has to be sent and read first. */
const SENT_LINK_MINUTES = 24 * 60;

export async function createSignInLink(context: Context, email: string): Promise<SignInLink> {
  // A session would have more rights than a person's token, and outlive it.
  const own = email === context.actor.handle && context.actor.via !== 'token';
  if (!own) requireAdmin(context, 'make a sign-in link for someone else');
  return context.db.$transaction(async (tx) => {
    const person = await requirePrincipal(tx, 'person', email);
    const link = await storeSignInLink(
      tx,
      context,
      email,
      own ? OWN_LINK_MINUTES : SENT_LINK_MINUTES,
    );
    await recordAudit(tx, context.actor, 'sign_in_link.create', person, {
      before: null,
      after: { expiresAt: link.expiresAt },
    });
    return link;
  });
}

export async function createOwnSignInLink(context: Context): Promise<SignInLink> {
  if (context.actor.via === 'token') {
    throw new Refusal(
      'forbidden',
      'A token cannot sign in to a browser. An admin can make a person a sign-in link.',
    );
  }
  return createSignInLink(context, context.actor.handle);
}
