import { ruleMet } from '@/lib/domain/sign-in/rules';
import type { Challenge } from '@/lib/server/auth/providers/protocol';
import { arriving, type Visitor } from '@/lib/server/auth/visitor';
import { asActor } from '@/lib/server/core/actor';
import { isRefusal, Refusal } from '@/lib/server/core/errors';
import { shareKey } from '@/lib/server/db/locks';
import { systemContext, type Runtime } from '../context';
import { REMOVAL_LOCK } from '../principals/view';
import { connectTo } from '../providers/connect';
import { findProvider, needsGroups, type ProviderRow } from '../providers/rows';
import { followGroups } from './follow-groups';
import { identify, type Arrival } from './identify';
import { auditRefusal, noRuleRefusal, overageRefusal } from './refusals';
import { openSession } from './session';

/** Gives the address at the provider to send the browser to. */
export async function startSignIn(
  runtime: Runtime,
  name: string,
  challenge: Challenge,
): Promise<string> {
  const provider = await enabledProvider(runtime, name);
  const [protocol, registration] = connectTo(runtime, provider);
  return protocol.authorizationUrl(registration, challenge).catch(blame(runtime, provider));
}

/** Gives the session's token. The caller has matched the answer's state with the challenge's. */
export async function finishSignIn(
  runtime: Runtime & Visitor,
  name: string,
  attempt: Challenge & { invitation?: string },
  answer: URLSearchParams,
): Promise<string> {
  const provider = await enabledProvider(runtime, name);
  if (answer.has('error')) {
    const reason = (answer.get('error_description') || answer.get('error'))?.slice(0, 300);
    throw new Refusal('forbidden', `${provider.label} did not sign you in, and says: ${reason}`);
  }
  const [protocol, registration] = connectTo(runtime, provider);
  const profile = await protocol
    .profile(registration, attempt, answer)
    .catch(blame(runtime, provider));
  return admit(runtime, { provider, profile, invitation: attempt.invitation }).catch(
    (error: unknown) =>
      auditRefusal(runtime, error, profile.claimed, {
        method: provider.kind,
        provider: name,
        subject: profile.subject,
      }),
  );
}

async function admit(runtime: Runtime & Visitor, arrival: Arrival): Promise<string> {
  const { provider, profile } = arrival;
  // Going on without them would either keep rights that are gone, or take away those that are not.
  if (!profile.groups && needsGroups(provider)) throw overageRefusal(provider);
  const context = await systemContext(runtime);
  const session = await runtime.db.$transaction(async (tx) => {
    await shareKey(tx, REMOVAL_LOCK);
    const person = await identify(tx, context, arrival);
    const hasLapsed = person.admittedBy === 'rule' && !ruleMet(provider, profile);
    // Someone who is turned away still loses what their groups gave, which their tokens carry.
    await followGroups(
      tx,
      context,
      provider.name,
      person,
      hasLapsed ? 'lapsed' : (profile.groups ?? []),
    );
    if (hasLapsed) return undefined;
    return openSession(tx, arriving(asActor(person, 'session'), runtime), {
      method: provider.kind,
      provider: provider.name,
    });
  });
  if (!session) throw noRuleRefusal(provider, profile);
  return session;
}

async function enabledProvider({ db }: Runtime, name: string): Promise<ProviderRow> {
  const provider = await findProvider(db, name);
  if (provider?.enabled) return provider;
  throw new Refusal(
    'not_found',
    'That way of signing in is not offered here. An admin can turn it on.',
  );
}

function blame({ log }: Runtime, { name, label }: ProviderRow) {
  return (error: unknown): never => {
    if (!isRefusal(error)) throw error;
    log.warn({ provider: name, reason: error.message }, 'A sign-in provider failed');
    throw new Refusal(
      error.code,
      `Signing in with ${label} failed. ${error.message} An admin can test it on the Single sign-on page.`,
    );
  };
}
