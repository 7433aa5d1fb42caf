import type { EstimateRequest, LaunchEstimate } from '@/lib/contracts/cost';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { inputsInForce } from '@/lib/domain/blueprint/compile';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import { resolveInputs } from '@/lib/domain/blueprint/resolve-inputs';
import { Environment } from '@/lib/domain/checks/model/environment';
import { rounded } from '@/lib/domain/cost/dollars';
import { isBlocking } from '@/lib/domain/finding';
import { leaseLimits } from '@/lib/domain/lease/limits';
import { HOUR } from '@/lib/domain/typed-time';
import { timeLimitedMatcher } from '@/lib/server/core/backtracking-pattern';
import { contentsOf } from '../blueprints/contents';
import { requireVersion } from '../blueprints/versions';
import type { Context } from '../context';
import { placeholdersFor, presetInputs } from '../environments/blueprint-values';
import { placeOf, requestedTarget } from '../environments/resolve-request';
import { targetsKnownTo } from '../targets/rows';
import { estimateOf } from './estimate';

const NAME = 'estimate';

/**
 * A form asks while its inputs are still being typed, so one that is missing or at fault only
 * counts as not known. AWS is not called.
 */
export async function estimateLaunch(
  context: Context,
  slug: string,
  request: EstimateRequest,
): Promise<LaunchEstimate> {
  const { db, actor } = context;
  const version = await requireVersion(db, context, slug, request.version);
  const target = await requestedTarget(db, request.target ?? LOCAL_TARGET, targetsKnownTo(context));
  const contents = await contentsOf(context, version);
  const subject = { name: NAME, ownerId: actor.id, target, version };
  const placeholders = await placeholdersFor(db, contents, subject);
  const { inputs, findings } = resolveInputs(
    ruledParameters(contents, target.name),
    { requested: request.inputs, preset: presetInputs(contents, request.preset), placeholders },
    timeLimitedMatcher(),
  );
  const faults = findings.filter(isBlocking);
  const values = inputsInForce(contents, inputs);
  for (const { input = '', code } of faults)
    if (code !== 'input_fixed' && code !== 'input_hidden') values.delete(input);

  const evaluated = new Environment(contents, values, placeOf(target, NAME), {
    facts: placeholders,
  });
  const estimate = await estimateOf(db, { evaluated, target });
  const leaseSeconds = request.ttl ?? leaseLimits(version, target).default;
  return {
    ...{ slug: version.slug, version: version.number, target: target.name, leaseSeconds },
    simulated: target.simulated,
    leaseTotal: rounded((estimate.hourly * leaseSeconds) / HOUR),
    ...estimate,
    findings: faults.filter(({ code }) => code !== 'input_required'),
  };
}
