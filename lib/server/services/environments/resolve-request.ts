import { isDeepStrictEqual } from 'node:util';
import type { Found, PutEnvironment } from '@/lib/contracts/environments';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { compile, inputsInForce, type Compiled } from '@/lib/domain/blueprint/compile';
import { PUBLIC_KEY_FACT } from '@/lib/domain/blueprint/compile-stacks';
import type { BlueprintContents } from '@/lib/domain/blueprint/files';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import type { Inputs } from '@/lib/domain/blueprint/inputs';
import { exposedSecrets } from '@/lib/domain/blueprint/merge-inputs';
import {
  keptForRelaunch,
  resolveInputs,
  type InputLayers,
} from '@/lib/domain/blueprint/resolve-inputs';
import { checkLaunch } from '@/lib/domain/checks/check-launch';
import { Environment } from '@/lib/domain/checks/model/environment';
import type { Footprint } from '@/lib/domain/guardrails/footprint';
import { KEY_STACK } from '@/lib/domain/hosts/key-pair';
import { rootKeyOf } from '@/lib/domain/lifecycle/nested';
import { stackNameFor } from '@/lib/domain/names';
import type { Place } from '@/lib/domain/template/place';
import type { Target } from '@/lib/generated/prisma/client';
import { timeLimitedMatcher } from '@/lib/server/core/backtracking-pattern';
import { refuseErrors } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { shareKey } from '@/lib/server/db/locks';
import type { KeyPair } from '@/lib/server/hosts/types';
import { contentsOf } from '../blueprints/contents';
import type { Version } from '../blueprints/versions';
import { requireDeveloper, type Context } from '../context';
import { measure } from '../guardrails/footprints';
import { ttlForLaunch } from '../leases/ttl';
import { findTarget, targetLockKey } from '../targets/rows';
import { targetsOpenTo } from '../teams/visibility';
import { placeholdersFor, presetInputs, type Subject } from './blueprint-values';
import { checkImports } from './check-imports';
import type { Present } from './present';
import { requestedTarget, requestedVersion } from './requested';
import { surroundingsOf } from './surroundings';

/** A request with its names looked up and its inputs checked. */
export interface Resolved {
  target: Target;
  version: Version;
  contents: BlueprintContents;
  inputs: Inputs;
  compiled: Compiled;
  /** Its resources and their properties, as far as they can be told before AWS has them. */
  evaluated: Environment;
  footprint: Footprint;
  /** The same for other inputs, with nothing looked up again. */
  compileOthers(inputs: Inputs): Compiled;
  found: Found[];
  /** One that was made for this launch. */
  keyPair?: KeyPair;
  /** In seconds. Null is never. */
  ttl: number | null;
  /** The stacks whose exports it imports. */
  exporterArns: string[];
}

/** A request as far as it can be checked without AWS. */
export type Read = Pick<Resolved, 'target' | 'version' | 'contents' | 'inputs' | 'ttl'> & {
  subject: Subject;
};

/** It may read files and ask AWS, so it runs before the launch's transaction. */
export async function resolveRequest(
  context: Context,
  name: string,
  request: PutEnvironment,
  failed?: Present,
): Promise<Resolved> {
  return resolveRead(context, await readRequest(context, name, request, failed), failed);
}

export async function resolveRead(
  context: Context,
  read: Read,
  failed?: Present,
): Promise<Resolved> {
  return {
    ...(await resolveSurroundings(context, read.subject, read, failed?.publicKey)),
    ttl: read.ttl,
  };
}

export async function readRequest(
  context: Context,
  name: string,
  request: PutEnvironment,
  failed?: Present,
): Promise<Read> {
  requireDeveloper(context, 'launch environments');
  const version = await requestedVersion(context.db, context, request);
  const target =
    failed?.target ??
    (await requestedTarget(context.db, request.target ?? LOCAL_TARGET, targetsOpenTo(context)));
  const ownerId = failed?.ownerId ?? context.actor.id;
  const ttl = await ttlForLaunch(context, request.ttl, { ownerId, target, version });
  const contents = await contentsOf(context, version);
  const parameters = ruledParameters(contents, target.name);

  const kept = failed && keptForRelaunch(failed.inputs, await rulesOf(context, failed), parameters);
  const keptSecrets = failed?.secretNames.filter((secret) => kept && Object.hasOwn(kept, secret));
  refuseErrors(exposedSecrets(parameters, keptSecrets ?? [], request.inputs));
  const subject = {
    id: failed?.id,
    name,
    ownerId,
    target,
    version,
  };
  const layers = await layersOf(context, contents, subject, request, kept);
  const { inputs, findings } = resolveInputs(parameters, layers, timeLimitedMatcher());
  refuseErrors(findings);
  return { subject, target, version, contents, inputs, ttl };
}

/** Does the lookups and the checks that depend on the inputs, and compiles. */
export async function resolveSurroundings(
  context: Context,
  subject: Omit<Subject, 'version'>,
  { version, contents, inputs }: Pick<Resolved, 'version' | 'contents' | 'inputs'>,
  publicKey: string | null | undefined,
): Promise<Omit<Resolved, 'ttl'>> {
  const { target, name } = subject;
  const parameters = ruledParameters(contents, target.name);
  const place = placeOf(target, name);
  const { found, ...surroundings } = await surroundingsOf(
    context,
    contents,
    { ...subject, version },
    inputs,
  );
  refuseErrors(checkLaunch(contents, inputs, place, surroundings));
  const cloud = context.aws.cloudOf(target);
  const { findings, exporterArns } = await checkImports(cloud, {
    contents,
    parameters,
    inputs,
    place,
  });
  refuseErrors(findings);

  const compileWith = (key: string, given = inputs) =>
    compile(contents, given, place, { ...surroundings.facts, [PUBLIC_KEY_FACT]: key });
  const compiled = compileWith(publicKey ?? '');
  const lacksKey = !publicKey && compiled.stacks.some(({ key }) => key === rootKeyOf(KEY_STACK));
  const keyPair = lacksKey ? await context.hosts.makeKeyPair() : undefined;
  const evaluated = new Environment(contents, inputsInForce(contents, inputs), place, surroundings);
  return {
    target,
    version,
    contents,
    inputs,
    exporterArns,
    found,
    keyPair,
    evaluated,
    footprint: measure(evaluated),
    compiled: keyPair ? compileWith(keyPair.publicKey) : compiled,
    compileOthers: (others) => compileWith(keyPair?.publicKey ?? publicKey ?? '', others),
  };
}

export async function layersOf(
  { db }: Context,
  contents: BlueprintContents,
  subject: Subject,
  request: PutEnvironment,
  kept: Inputs | undefined,
): Promise<InputLayers> {
  return {
    requested: request.inputs,
    preset: presetInputs(contents, request.preset),
    kept,
    placeholders: await placeholdersFor(db, contents, subject),
  };
}

/** In the launch's transaction, which then keeps the target as it is. */
export async function stillResolvesTo(
  tx: Tx,
  context: Context,
  request: PutEnvironment,
  { target, version }: Pick<Resolved, 'target' | 'version'>,
): Promise<boolean> {
  await shareKey(tx, targetLockKey(target.name));
  return (
    isDeepStrictEqual(await findTarget(tx, target.name), target) &&
    (await requestedVersion(tx, context, request)).id === version.id
  );
}

/** The stack's name gets its random end later. This one has the same start and length. */
export function placeOf({ region, accountId }: Target, name: string): Place {
  return { region, accountId, stackName: stackNameFor(name, 'xxxxxx') };
}

async function rulesOf(context: Context, present: Present) {
  const contents = await contentsOf(context, present.version);
  return {
    parameters: ruledParameters(contents, present.target.name),
    placeholders: await placeholdersFor(context.db, contents, present),
  };
}
