import type { EstimateRequest, LaunchEstimate } from '@/lib/contracts/cost';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { rounded } from '@/lib/domain/cost/dollars';
import { HOUR } from '@/lib/domain/typed-time';
import { requireVersion } from '../blueprints/versions';
import type { Context } from '../context';
import { evaluateForm } from '../environments/evaluate-form';
import { requestedTarget } from '../environments/requested';
import { defaultTtl } from '../leases/ttl';
import { targetsKnownTo } from '../targets/rows';
import { estimateOf } from './estimate';

const NAME = 'estimate';

export async function estimateLaunch(
  context: Context,
  slug: string,
  request: EstimateRequest,
): Promise<LaunchEstimate> {
  const { db, actor } = context;
  const version = await requireVersion(db, context, slug, request.version);
  const target = await requestedTarget(db, request.target ?? LOCAL_TARGET, targetsKnownTo(context));
  const subject = { name: NAME, ownerId: actor.id, target, version };
  const { evaluated, faults } = await evaluateForm(context, subject, request);
  const estimate = await estimateOf(db, { evaluated, target });
  const leaseSeconds = request.ttl ?? (await defaultTtl(context, subject));
  return {
    slug: version.slug,
    version: version.number,
    target: target.name,
    leaseSeconds,
    simulated: target.simulated,
    leaseTotal: rounded((estimate.hourly * leaseSeconds) / HOUR),
    ...estimate,
    findings: faults.filter(({ code }) => code !== 'input_required'),
  };
}
