import { refusalAction } from '@/lib/domain/audit/actions';
import type { Profile } from '@/lib/domain/sign-in/profile';
import { describeRules } from '@/lib/domain/sign-in/rules';
import { arriving, type Visitor } from '@/lib/server/auth/visitor';
import { isRefusal, Refusal } from '@/lib/server/core/errors';
import { recordRefusal } from '../audit/record-refusal';
import { systemContext, type Runtime } from '../context';
import type { ProviderRow } from '../providers/rows';

const refuse = (message: string) => new Refusal('forbidden', message);

export function removedRefusal(email: string): Refusal {
  return refuse(
    `${email} has been removed from this portal. An admin can add or invite that address again.`,
  );
}

export function noRuleRefusal(provider: ProviderRow, { claimed }: Profile): Refusal {
  const rule = describeRules(provider) ?? 'people who were added or invited';
  const hint =
    provider.kind === 'github' && provider.organizations.length + provider.groups.length > 0
      ? ' A membership counts once you have accepted it, and the organisation has granted this app access.'
      : '';
  return refuse(
    `${provider.label} lets in only ${rule}, and ${claimed} is not among them.${hint} An admin can change that rule, or invite you.`,
  );
}

export function unverifiedRefusal({ label }: ProviderRow, { claimed }: Profile): Refusal {
  return refuse(
    `Signing in for the first time needs a verified address, and ${label} vouches for none of ${claimed}. Verify your address there, or use your company's account. If it never says, an admin can set it up to do so.`,
  );
}

export function overageRefusal({ label }: ProviderRow): Refusal {
  return refuse(
    `Your access depends on your groups, and you are in too many for ${label} to list. Its admin can have it send only the groups that are assigned to this application.`,
  );
}

export function firstAdminRefusal(email: string): Refusal {
  return refuse(
    `${email} is the portal's first admin, who signs in only with a link. Whoever runs the portal can make one.`,
  );
}

export function unconfirmedRefusal(email: string): Refusal {
  return refuse(
    `Someone joined as ${email} by typing it in, and no account is linked to an unconfirmed address. If that was you, an admin can confirm it on the Access page.`,
  );
}

export function otherAccountRefusal({ label }: ProviderRow, email: string): Refusal {
  return refuse(
    `${email} is linked to another account at ${label}. If yours has replaced it, an admin can unlink the old one on the Access page.`,
  );
}

/** Records a refusal and throws it on. Whoever was refused is no principal, so the system acts. */
export async function auditRefusal(
  runtime: Runtime & Visitor,
  error: unknown,
  claimed: string,
  how: Record<string, string>,
): Promise<never> {
  if (isRefusal(error)) {
    const context = await systemContext(runtime);
    await recordRefusal(
      { ...context, actor: arriving(context.actor, runtime) },
      {
        action: refusalAction('signIn'),
        subject: { id: claimed, name: claimed },
        isStranger: true,
        details: { ...how, code: error.code, reason: error.message },
      },
    );
  }
  throw error;
}
