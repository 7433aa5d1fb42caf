import type { PutEnvironment } from '@/lib/contracts/environments';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import type { Inputs } from '@/lib/domain/blueprint/inputs';
import { resolveInputs } from '@/lib/domain/blueprint/resolve-inputs';
import { NO_EXPIRY } from '@/lib/domain/lease/limits';
import { valuesToMatch, whatDependsOnUser, whatOnlyUsersGive } from '@/lib/domain/pools/poolable';
import type { Pool } from '@/lib/generated/prisma/client';
import { timeLimitedMatcher } from '@/lib/server/core/backtracking-pattern';
import { invalidField, refuseErrors } from '@/lib/server/core/errors';
import { randomText, sha256 } from '@/lib/server/core/ids';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { contentsOf } from '../blueprints/contents';
import type { Context } from '../context';
import { requestedTarget, requestedVersion } from '../environments/requested';
import { layersOf, placeOf } from '../environments/resolve-request';
import { expectedResources, forecastFor } from '../forecasts/launch';

export function keyOf(versionId: string, targetId: string, values: Inputs): string {
  return sha256(JSON.stringify([versionId, targetId, values]));
}

export function memberName(): string {
  return `warm-${randomText(6)}`;
}

/** A member has no lease: its pool replaces it. */
export function requestOf(pool: Pool, target: string): PutEnvironment {
  const { blueprint, preset } = pool;
  return {
    blueprint,
    target,
    preset: preset ?? undefined,
    inputs: jsonColumn(pool, 'inputs'),
    ttl: NO_EXPIRY,
  };
}

/** What a pool keeps of its blueprint's current version. Throws if that cannot be pooled. It calls no AWS. */
export async function contentsOfPool(context: Context, request: PutEnvironment) {
  const { db, actor } = context;
  const version = await requestedVersion(db, context, request);
  const target = await requestedTarget(db, request.target ?? LOCAL_TARGET, {});
  const contents = await contentsOf(context, version);
  const refuse = (why: string | undefined) => {
    if (why)
      throw invalidField(
        'blueprint',
        'cannot_be_pooled',
        `Version ${version.number} of ${version.slug} cannot be pooled. ${why}`,
      );
  };
  const name = memberName();
  const layers = await layersOf(
    context,
    contents,
    { name, ownerId: actor.id, target, version },
    request,
    undefined,
  );
  const given = Object.entries({ ...layers.preset, ...request.inputs }).flatMap(([key, value]) =>
    value === null ? [] : key,
  );
  refuse(whatOnlyUsersGive(contents, target.name, given));

  const resolveWith = (placeholders = layers.placeholders) =>
    resolveInputs(
      ruledParameters(contents, target.name),
      { ...layers, placeholders },
      timeLimitedMatcher(),
    );
  refuse(
    whatDependsOnUser(contents, {
      facts: layers.placeholders ?? {},
      place: placeOf(target, name),
      inputsWith: (facts) => resolveWith(facts).inputs,
    }),
  );
  const { inputs, findings } = resolveWith();
  refuseErrors(findings);
  const values = valuesToMatch(contents, target.name, inputs) ?? {};
  const { seconds } = await forecastFor(
    context,
    version,
    target,
    expectedResources(contents, target, values),
  );
  return {
    target,
    inputs: Object.fromEntries(
      Object.entries(inputs).filter(([key]) => Object.hasOwn(request.inputs, key)),
    ),
    kept: {
      versionId: version.id,
      key: keyOf(version.id, target.id, values),
      values,
      coldMs: Math.round(seconds * 1000),
    },
  };
}
