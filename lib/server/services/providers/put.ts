import { isDeepStrictEqual } from 'node:util';
import { settingsOf, type Provider, type PutProvider } from '@/lib/contracts/sign-in';
import { GITHUB_URL } from '@/lib/domain/sign-in/profile';
import { invalidField } from '@/lib/server/core/errors';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context, type Saved } from '../context';
import { lockTeams, requireTeams } from '../teams/rows';
import { findProvider, providerView, requireProvider, type ProviderRow } from './rows';

/** People's roles and teams follow a change at their next sign-in. */
export async function putProvider(
  context: Context,
  name: string,
  request: PutProvider,
): Promise<Saved<Provider>> {
  requireAdmin(context, 'set up single sign-on');
  const { db, keyring, actor } = context;
  const { clientSecret, mappings, ...settings } = request;
  const url = urlOf(request);
  checkGroups(request);
  return db.$transaction(async (tx) => {
    await lockTeams(tx);
    const present = await findProvider(tx, name);
    if (present && present.kind !== request.kind)
      throw invalidField(
        'kind',
        'invalid_field',
        `${name} is of the kind ${present.kind}. Add the other kind under another name.`,
      );
    const teams = await requireTeams(
      tx,
      'mappings',
      mappings.flatMap(({ team }) => team ?? []),
    );
    const id = present?.id ?? newId('sso');
    const data = {
      ...settings,
      url,
      label: request.label ?? (request.kind === 'github' ? 'GitHub' : name),
      sealedSecret: clientSecret ? keyring.seal(clientSecret, id) : keptSecret(present, url),
    };
    await tx.signInProvider.upsert({ where: { id }, create: { id, name, ...data }, update: data });
    await tx.groupMapping.deleteMany({ where: { providerId: id } });
    await tx.groupMapping.createMany({
      data: mappings.map(({ group, role, team }, position) => ({
        providerId: id,
        position,
        group,
        role,
        teamId: teams.find((each) => each.name === team)?.id,
      })),
    });

    const saved = providerView(context, await requireProvider(tx, name));
    const before = present ? settingsOf(providerView(context, present)) : null;
    const isNewSecret =
      present && clientSecret && clientSecret !== keyring.open(present.sealedSecret, id);
    const after = { ...settingsOf(saved), ...(isNewSecret && { secretReplaced: true }) };
    if (!isDeepStrictEqual(before, after))
      await recordAudit(
        tx,
        actor,
        `provider.${present ? 'change' : 'add'}`,
        { id, name },
        { before, after },
      );
    return { created: !present, saved };
  });
}

function urlOf({ kind, url }: PutProvider): string {
  if (kind === 'github')
    return url ? new URL(url).origin.replace(/\/\/(api|www)\.(?=github\.com$)/, '//') : GITHUB_URL;
  if (url) return url;
  throw invalidField(
    'url',
    'required',
    "Give the issuer's address, such as https://example.okta.com.",
  );
}

function checkGroups({ kind, organizations, groups, mappings }: PutProvider): void {
  if (kind === 'oidc' && organizations.length > 0)
    throw invalidField(
      'organizations',
      'invalid_field',
      'Only GitHub has organisations. Use domains or groups.',
    );
  if (kind !== 'github') return;
  // A bare team's name would be taken for an organisation, which anyone could register.
  const bare = groups.find((group) => !/^[\w-]+\/[\w.-]+$/.test(group));
  if (bare)
    throw invalidField(
      'groups',
      'invalid_field',
      `Write a GitHub team as ORG/TEAM, as in its address, and not as ${bare}.`,
    );
  const odd = mappings.find(
    ({ group }) => !/^[\w-]+\/[\w.-]+$/.test(group) && !organizations.includes(group.toLowerCase()),
  );
  if (odd)
    throw invalidField(
      'mappings',
      'invalid_field',
      `${odd.group} is neither a team, written as ORG/TEAM, nor one of the organisations that may join.`,
    );
}

/** A stored secret is never sent to another address than it was given for. */
function keptSecret(present: ProviderRow | null, url: string): string {
  if (present?.url === url) return present.sealedSecret;
  throw invalidField(
    'clientSecret',
    'required',
    present
      ? 'The address has changed, so give the client secret again.'
      : 'Give the client secret.',
  );
}
