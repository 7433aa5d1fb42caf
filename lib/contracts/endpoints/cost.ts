import { z } from 'zod';
import * as cost from '../cost';
import { lookUpKey, type EndpointTable } from './endpoint';

export const costEndpoints = {
  estimateLaunch: {
    method: 'POST',
    path: '/blueprints/{slug}/estimate',
    summary: 'Estimate what a launch with these inputs would cost; nothing is stored',
    params: z.object({ slug: lookUpKey }),
    body: cost.estimateRequestSchema,
    response: cost.launchEstimateSchema,
  },
} satisfies EndpointTable;
