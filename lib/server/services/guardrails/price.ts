import type { Estimate } from '@/lib/contracts/cost';
import { UNEVALUATED } from '@/lib/domain/cost/bill';
import type { Request } from '@/lib/domain/guardrails/judge';

/** What cannot be evaluated at all is in the footprint already. */
export function priceOf({ hourly, lines }: Estimate): Pick<Request, 'hourly' | 'unpriced'> {
  const unpriced = lines
    .filter(({ pricing, resourceType }) => pricing === 'unpriced' && resourceType !== UNEVALUATED)
    .map(({ resource, resourceType }) => ({
      name: resourceType,
      description: `${resource} (${resourceType})`,
    }));
  return { hourly, unpriced };
}
