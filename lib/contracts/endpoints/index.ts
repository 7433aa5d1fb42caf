import { accessEndpoints } from './access';
import { adoptionEndpoints } from './adoption';
import { aheadEndpoints } from './ahead';
import { auditEndpoints } from './audit';
import { blueprintEndpoints } from './blueprints';
import { choiceEndpoints } from './choices';
import { costEndpoints } from './cost';
import { environmentEndpoints } from './environments';
import { guardrailEndpoints } from './guardrails';
import { hostEndpoints } from './hosts';
import { leaseEndpoints } from './leases';
import { notificationEndpoints } from './notifications';
import { operatingEndpoints } from './operating';
import { rehearsalEndpoints } from './rehearsals';
import { secretEndpoints } from './secrets';
import { signInEndpoints } from './sign-in';
import { sleepEndpoints } from './sleep';
import { sourceEndpoints } from './sources';
import { targetEndpoints } from './targets';
import { teamEndpoints } from './teams';
import { teardownEndpoints } from './teardown';
import { timelineEndpoints } from './timeline';
import { updateEndpoints } from './updates';

export { mediaTypeOf, type Endpoint } from './endpoint';

export const API_PREFIX = '/api/v1';

/** The whole API. The routes, the client and the OpenAPI document are all made from this. */
export const endpoints = {
  ...blueprintEndpoints,
  ...sourceEndpoints,
  ...choiceEndpoints,
  ...environmentEndpoints,
  ...updateEndpoints,
  ...adoptionEndpoints,
  ...leaseEndpoints,
  ...teardownEndpoints,
  ...sleepEndpoints,
  ...notificationEndpoints,
  ...timelineEndpoints,
  ...hostEndpoints,
  ...secretEndpoints,
  ...targetEndpoints,
  ...accessEndpoints,
  ...teamEndpoints,
  ...signInEndpoints,
  ...guardrailEndpoints,
  ...costEndpoints,
  ...auditEndpoints,
  ...operatingEndpoints,
  ...aheadEndpoints,
  ...rehearsalEndpoints,
};

export type Endpoints = typeof endpoints;
