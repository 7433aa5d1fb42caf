import { domainOf, type Profile } from '@/lib/domain/sign-in/profile';
import { ruleMet } from '@/lib/domain/sign-in/rules';
import { asActor } from '@/lib/server/core/actor';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import type { Context } from '../context';
import { joinByInvitation } from '../invitations/accept';
import { invitationInclude, openInvitations, requireOpenInvitation } from '../invitations/rows';
import { NEWEST_FIRST } from '../paging';
import { insertPrincipal } from '../principals/save';
import { findPrincipal, principalState, type PrincipalRow } from '../principals/view';
import type { ProviderRow } from '../providers/rows';
import { lockTeams } from '../teams/rows';
import * as refusals from './refusals';

export interface Arrival {
  provider: ProviderRow;
  profile: Profile;
  /** The token of the invitation on whose page they chose the provider. */
  invitation?: string;
}

/** The person behind an account at a provider, who is linked or made if need be, and locked. */
export async function identify(tx: Tx, context: Context, arrival: Arrival): Promise<PrincipalRow> {
  const { provider, profile } = arrival;
  const key = { providerId: provider.id, issuer: profile.issuer, subject: profile.subject };
  await lockKey(tx, `identity:${provider.id}:${profile.subject}`);
  const linked = (await tx.identity.findFirst({ where: key, select: { principal: true } }))
    ?.principal;
  for (const handle of linked ? [linked.handle] : profile.addresses.toSorted())
    await lockKey(tx, `principal:${handle}`);
  const present = linked && (await findPrincipal(tx, 'person', linked.handle));
  if (present) return present;

  // Removing the provider takes this before its row, to which the identity will refer.
  await lockTeams(tx);
  const person = linked
    ? await comeBack(tx, arrival, linked.handle)
    : ((await findByAddress(tx, context, arrival)) ?? (await join(tx, arrival)));
  await tx.identity.createMany({ data: { ...key, principalId: person.id } });
  const before = person.identities.map((identity) => identity.provider.name);
  await recordAudit(tx, asActor(person, 'session'), 'person.link', person, {
    issuer: key.issuer,
    subject: key.subject,
    before: { identities: before },
    after: { identities: [...before, provider.name] },
  });
  return person;
}

async function findByAddress(tx: Tx, { installation }: Context, { provider, profile }: Arrival) {
  if (profile.addresses.length === 0) throw refusals.unverifiedRefusal(provider, profile);
  for (const email of profile.addresses) {
    const person = await findPrincipal(tx, 'person', email);
    if (!person) continue;
    if (person.id === installation.firstAdminId) throw refusals.firstAdminRefusal(email);
    if (!person.addressConfirmed) throw refusals.unconfirmedRefusal(email);
    if (person.admittedBy === 'rule' && !ruleMet(provider, profile))
      throw refusals.noRuleRefusal(provider, profile);
    // Addresses are given to new people, who must not inherit the account.
    const where = { principalId: person.id, providerId: provider.id, issuer: profile.issuer };
    if ((await tx.identity.count({ where })) > 0)
      throw refusals.otherAccountRefusal(provider, email);
    return person;
  }
}

async function join(tx: Tx, arrival: Arrival): Promise<PrincipalRow> {
  const { provider, profile } = arrival;
  const { addresses } = profile;
  const removed = await tx.principal.findFirst({
    where: { kind: 'person', handle: { in: addresses } },
  });
  if (removed) return comeBack(tx, arrival, removed.handle);

  const invitation = arrival.invitation
    ? await requireOpenInvitation(tx, arrival.invitation)
    : await invitationFor(tx, addresses);
  const email =
    addresses.find((address) => address === invitation?.email) ??
    addresses.find((address) => provider.domains.includes(domainOf(address))) ??
    (addresses[0] as string);
  const settings = { name: profile.name ?? email, addressConfirmed: true };
  if (invitation) return joinByInvitation(tx, invitation, { email, ...settings });

  const rule = ruleMet(provider, profile);
  if (!rule) throw refusals.noRuleRefusal(provider, profile);
  const person = await insertPrincipal(tx, 'person', email, {
    ...settings,
    role: provider.defaultRole,
    roleProviderId: provider.id,
    contactId: null,
    admittedBy: 'rule',
  });
  await recordAudit(tx, asActor(person, 'session'), 'person.join', person, {
    handle: email,
    provider: provider.name,
    rule,
    before: null,
    after: principalState(person),
  });
  return person;
}

/** A removal revokes their invitations, so an open one in their name is an admin's later word. */
async function comeBack(tx: Tx, { profile }: Arrival, email: string): Promise<PrincipalRow> {
  const invitation = profile.addresses.includes(email) && (await invitationFor(tx, [email]));
  if (!invitation) throw refusals.removedRefusal(email);
  return joinByInvitation(tx, invitation, {
    email,
    name: profile.name ?? email,
    addressConfirmed: true,
  });
}

function invitationFor(tx: Tx, addresses: string[]) {
  return tx.invitation.findFirst({
    where: { ...openInvitations(), email: { in: addresses } },
    include: invitationInclude,
    orderBy: NEWEST_FIRST,
  });
}
