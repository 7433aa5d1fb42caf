import type { RevealedSecret, RevealRequest } from '@/lib/contracts/secrets';
import { closestName } from '@/lib/domain/spelling';
import { withGuess } from '@/lib/domain/words';
import { isAwsFailure } from '@/lib/server/aws/failure';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { maskerOf } from '@/lib/server/db/revision-secrets';
import { isAdmin, requireDeveloper, type Context } from '../context';
import { refuseBorrowedSecrets } from './borrowed';
import { findHolder, mayReveal, type Holder, type ReadableSecret } from './holder';
import { secretsInStacks } from './in-stacks';
import { managedSecrets } from './managed';
import { unreadableSecret } from './refusals';
import { storedSecrets } from './stored';

/** Gives the owner or a manager one value, once the audit log has it that they saw it. */
export async function revealSecret(
  context: Context,
  ref: string,
  request: RevealRequest,
): Promise<RevealedSecret> {
  const holder = await findHolder(context, ref);
  requireDeveloper(context, 'reveal secrets');
  if (!(await mayReveal(context, holder))) {
    const message = `Only its owner, ${holder.owner.name}, and those it is shared with to manage can reveal the secrets of ${holder.name}.`;
    throw new Refusal('forbidden', message);
  }
  const cloud = context.aws.cloudOf(holder.target);
  const { secrets, redact } = storedSecrets(context, holder);
  try {
    const managed = await managedSecrets(context, cloud, holder);
    const all = [...secrets, ...secretsInStacks(cloud, holder), ...managed];
    const { read, kind, name, label } = chosenSecret(all, request, holder);
    if (kind === 'resource') await refuseBorrowedSecrets(context, holder);
    const whole = await read();
    const value = kind === 'input' || kind === 'key' ? whole : redact(whole);
    await recordAudit(context.db, context.actor, 'environment.reveal', holder, { kind, name });
    return { kind, name, label, value, redacted: value !== whole };
  } catch (error) {
    if (!isAwsFailure(error)) throw error;
    const mask = maskerOf(context.keyring, holder.desiredRevision);
    throw unreadableSecret(error, request.name, holder.target.name, mask, isAdmin(context));
  }
}

function chosenSecret(all: ReadableSecret[], { name, kind }: RevealRequest, holder: Holder) {
  const candidates = all.filter((secret) => secret.kind === (kind ?? secret.kind));
  const [secret, namesake] = candidates.filter((each) => each.name === name);
  if (secret && namesake) {
    const message = `${name} is the name of two secrets. Say which kind you mean: ${secret.kind} or ${namesake.kind}.`;
    throw invalidField('kind', 'ambiguous_secret', message);
  }
  if (secret) return secret;

  const parameters = jsonColumn(holder.desiredRevision, 'parameters');
  const input =
    (kind ?? 'input') === 'input' && parameters.find((p) => p.secret && p.name === name);
  if (input) {
    const message = input.given
      ? `The portal has no value for ${name}: it was left empty, or the stack was adopted and only AWS knows it.`
      : `${name} was given no value at launch, and a value that comes with the blueprint is not revealed.`;
    throw new Refusal('forbidden', message);
  }
  const names = candidates.map((each) => each.name);
  const meant = closestName(name, names);
  throw new Refusal('not_found', withGuess(`${holder.name} has no secret called ${name}.`, meant));
}
