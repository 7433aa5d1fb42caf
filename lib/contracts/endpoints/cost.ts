import { z } from 'zod';
import * as cost from '../cost';
import * as rates from '../rates';
import { spendQuerySchema, spendReportSchema } from '../spend';
import { byRef, lookUpKey, type EndpointTable } from './endpoint';

const ofRate = { path: '/rates/{region}/{key}', params: rates.rateParamsSchema };

export const costEndpoints = {
  estimateLaunch: {
    method: 'POST',
    path: '/blueprints/{slug}/estimate',
    summary: 'Estimate what a launch with these inputs would cost; nothing is stored',
    params: z.object({ slug: lookUpKey }),
    readsOnly: true,
    body: cost.estimateRequestSchema,
    response: cost.launchEstimateSchema,
  },
  getEnvironmentCost: {
    method: 'GET',
    path: '/environments/{ref}/cost',
    summary: 'Estimate what an environment costs, and has cost so far',
    params: byRef,
    response: cost.environmentCostSchema,
  },
  getSpend: {
    method: 'GET',
    path: '/spend',
    summary: 'Report estimated spend by team, owner, blueprint, tag, target or environment',
    query: spendQuerySchema,
    response: spendReportSchema,
  },
  downloadSpend: {
    method: 'GET',
    path: '/spend.csv',
    summary: 'Download the report of estimated spend as CSV',
    query: spendQuerySchema,
    download: 'text/csv',
  },
  listRates: {
    method: 'GET',
    path: '/rates',
    summary: "List a region's rates",
    query: rates.rateQuerySchema,
    response: rates.ratePageSchema,
  },
  putRate: {
    ...ofRate,
    method: 'PUT',
    summary: 'Set a rate, which no refresh changes',
    body: rates.putRateSchema,
    response: rates.listedRateSchema,
  },
  resetRate: {
    ...ofRate,
    method: 'DELETE',
    summary: "Remove an admin's rate, and give the one that it replaced",
    response: z.object({ rate: rates.listedRateSchema.nullable() }),
  },
  refreshRates: {
    method: 'POST',
    path: '/rates/refresh',
    summary: "Read a region's rates from AWS's Pricing API",
    body: rates.refreshRatesSchema,
    response: rates.refreshedSchema,
  },
} satisfies EndpointTable;
