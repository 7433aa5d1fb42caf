import { z } from 'zod';
import { pageOf, resourcePathSchema } from '../common';
import * as forecasts from '../forecasts';
import { jobListQuerySchema, jobQuerySchema, listedJobSchema } from '../jobs';
import { spanDetailSchema, timelineSchema } from '../timeline';
import { byRef, lookUpKey, type EndpointTable } from './endpoint';

const bySlug = z.object({ slug: lookUpKey });

export const timelineEndpoints = {
  getTimeline: {
    method: 'GET',
    path: '/environments/{ref}/timeline',
    summary: 'Read the spans, critical path and evidence of the latest job, or of an earlier one',
    params: byRef,
    query: jobQuerySchema,
    response: timelineSchema,
  },
  getSpan: {
    method: 'GET',
    path: '/environments/{ref}/timeline/{id}',
    summary: "Read a span's template lines and its address in the AWS console",
    params: byRef.extend({ id: resourcePathSchema }),
    query: jobQuerySchema,
    response: spanDetailSchema,
  },
  listJobs: {
    method: 'GET',
    path: '/jobs',
    summary: 'List the jobs of the environments that the caller may see, newest first',
    query: jobListQuerySchema,
    response: pageOf(listedJobSchema),
  },
  listForecasts: {
    method: 'GET',
    path: '/forecasts',
    summary: 'List how long each blueprint should take to launch with its defaults',
    query: forecasts.forecastQuerySchema,
    response: pageOf(forecasts.forecastSchema),
  },
  forecastLaunch: {
    method: 'POST',
    path: '/blueprints/{slug}/forecast',
    readsOnly: true,
    summary: 'Say how long a launch with these inputs should take; nothing is stored',
    params: bySlug,
    body: forecasts.forecastRequestSchema,
    response: forecasts.launchForecastSchema,
  },
  getInsights: {
    method: 'GET',
    path: '/blueprints/{slug}/insights',
    summary: "Read a blueprint's durations, success rate, slowest resources and commonest causes",
    params: bySlug,
    query: forecasts.insightsQuerySchema,
    response: forecasts.insightsSchema,
  },
} satisfies EndpointTable;
