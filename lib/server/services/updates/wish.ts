import type { PutEnvironment } from '@/lib/contracts/environments';
import type { BlueprintContents } from '@/lib/domain/blueprint/files';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import { exposedSecrets } from '@/lib/domain/blueprint/merge-inputs';
import { resolveInputs } from '@/lib/domain/blueprint/resolve-inputs';
import { leaseLimits } from '@/lib/domain/lease/limits';
import { MASK } from '@/lib/domain/secrets';
import { entryOf } from '@/lib/domain/template/types';
import {
  carriedInputs,
  changedInputs,
  explainedByVersion,
  type Side,
} from '@/lib/domain/update/inputs';
import { timeLimitedMatcher } from '@/lib/server/core/backtracking-pattern';
import { refuseErrors } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { contentsOf } from '../blueprints/contents';
import { runningVersion, type Version } from '../blueprints/versions';
import type { Context } from '../context';
import type { Present, Settings } from '../environments/present';
import { requestedVersion } from '../environments/requested';
import { layersOf } from '../environments/resolve-request';
import { checkedTtl } from '../leases/ttl';
import { inputsChangedOutside } from './changed-outside';

/** What a request makes of an environment's version and inputs. */
export interface Wish {
  version: Version;
  contents: BlueprintContents;
  before: Side;
  after: Side;
  /** The names of the inputs whose values differ. */
  changed: string[];
  /** The names of those for which `before` has AWS's value, and not the portal's. */
  changedOutside: string[];
  isOtherVersion: boolean;
}

/** It asks AWS only about an adopted stack, so that a request which changes nothing is answered at once. */
export async function wishOf(
  context: Context,
  present: Present,
  request: PutEnvironment,
): Promise<Wish> {
  const version = await wishedVersion(context, present, request);
  checkedTtl(context, request.ttl, leaseLimits(version, present.target));
  const contents = await contentsOf(context, version);
  const outside = await inputsChangedOutside(context, present);
  const before = await sideOf(
    context,
    { ...present, inputs: { ...present.inputs, ...outside } },
    present.target.name,
  );
  const parameters = ruledParameters(contents, present.target.name);
  const isOtherVersion = version.id !== present.version.id;

  const carried = carriedInputs(before, parameters);
  const keptSecrets = present.secretNames.filter((name) => Object.hasOwn(carried, name));
  refuseErrors(exposedSecrets(parameters, keptSecrets, request.inputs));
  // Only AWS knows an adopted stack's secrets, so they go unchecked for as long as they are kept.
  const unknown = keptSecrets.filter(
    (name) =>
      carried[name] === MASK &&
      (Object.hasOwn(request.inputs, name) ? entryOf(request.inputs, name) : MASK) === MASK,
  );
  const layers = await layersOf(context, contents, { ...present, version }, request, carried);
  const { inputs, findings } = resolveInputs(
    parameters.filter(({ name }) => !unknown.includes(name)),
    {
      ...layers,
      requested: Object.fromEntries(
        Object.entries(request.inputs).filter(([name]) => !unknown.includes(name)),
      ),
    },
    timeLimitedMatcher(),
  );
  const after = {
    version: version.number,
    parameters,
    inputs: { ...inputs, ...Object.fromEntries(unknown.map((name) => [name, MASK])) },
  };
  refuseErrors(
    findings.map((each) =>
      isOtherVersion ? explainedByVersion(each, before, after, request.inputs) : each,
    ),
  );
  return {
    version,
    contents,
    before,
    after,
    changed: changedInputs(before, after),
    changedOutside: Object.keys(outside),
    isOtherVersion,
  };
}

export async function sideOf(
  context: Context,
  { version, inputs }: Settings,
  target: string,
): Promise<Side> {
  return {
    version: version.number,
    parameters: ruledParameters(await contentsOf(context, version), target),
    inputs,
  };
}

async function wishedVersion(
  context: Context,
  present: Present,
  request: PutEnvironment,
): Promise<Version> {
  const own = await ownVersion(context.db, present);
  const { version: asked = own.number } = request;
  const number = asked === 'current' ? (own.currentVersion ?? own.number) : asked;
  const stays = request.blueprint === own.slug && number === own.number;
  return stays ? own : requestedVersion(context.db, context, request);
}

export function ownVersion(tx: Tx, { version }: Pick<Settings, 'version'>): Promise<Version> {
  return runningVersion(tx, version.slug, version.number);
}

/** Whether nothing is left to do: after a failure, the same request finishes what was begun. */
export function changesNothing(wish: Wish, present: Present): boolean {
  const { changed, changedOutside, isOtherVersion } = wish;
  const isWhole = present.stacks.every(
    ({ revisionId, aheadAtId }) => revisionId === present.desiredRevisionId && !aheadAtId,
  );
  return (
    changed.length + changedOutside.length === 0 &&
    !isOtherVersion &&
    isWhole &&
    present.status !== 'failed'
  );
}
