import type { SignInLink } from '@/lib/contracts/principals';
import { storeSignInLink } from '@/lib/server/auth/sign-in-link';
import { asActor } from '@/lib/server/core/actor';
import { recordAudit } from '@/lib/server/db/audit';
import type { Runtime } from '../context';

const LINK_MINUTES = 15;

/** A link for the first admin. Having the database and its secret is the authorization. */
export function breakGlass(
  runtime: Pick<Runtime, 'db' | 'keyring' | 'publicUrl' | 'installation'>,
  by: { user: string; machine: string },
): Promise<SignInLink> {
  return runtime.db.$transaction(async (tx) => {
    const admin = await tx.principal.findUniqueOrThrow({
      where: { id: runtime.installation.firstAdminId },
    });
    const link = await storeSignInLink(tx, runtime, admin.handle, LINK_MINUTES);
    await recordAudit(tx, asActor(admin, 'local_cli'), 'sign_in_link.break_glass', admin, {
      ...by,
      before: null,
      after: { expiresAt: link.expiresAt },
    });
    return link;
  });
}
