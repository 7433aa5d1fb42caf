import { z } from 'zod';
import { cleanUpQuerySchema, cleanUpRequestSchema, cleanUpSchema } from '../clean-up';
import { pageOf, pageQuerySchema } from '../common';
import { environmentDetailSchema } from '../environments';
import * as teardown from '../teardown';
import { byRef, lookUpKey, type EndpointTable } from './endpoint';

const byId = z.object({ id: lookUpKey });

export const teardownEndpoints = {
  previewTeardown: {
    method: 'GET',
    path: '/environments/{ref}/teardown',
    summary: 'Read what a teardown would delete, and what would stay',
    params: byRef,
    response: teardown.teardownPreviewSchema,
  },
  deleteEnvironment: {
    method: 'DELETE',
    path: '/environments/{ref}',
    summary: 'Start tearing an environment down, whatever its status, unless it is protected',
    params: byRef,
    query: teardown.teardownQuerySchema,
    response: environmentDetailSchema,
    statuses: [202],
  },
  listLeftovers: {
    method: 'GET',
    path: '/leftovers',
    summary: 'List what has outlived the environments that the caller may see, newest first',
    query: pageQuerySchema,
    response: pageOf(teardown.leftoverSchema),
  },
  checkLeftover: {
    method: 'POST',
    path: '/leftovers/{id}/check',
    readsOnly: true,
    summary: 'Ask AWS whether a leftover is still there',
    params: byId,
    response: teardown.leftoverSchema,
  },
  dismissLeftover: {
    method: 'POST',
    path: '/leftovers/{id}/dismiss',
    summary: 'Take a leftover off the list, and leave it at AWS',
    params: byId,
    response: teardown.leftoverSchema,
  },
  removeLeftover: {
    method: 'POST',
    path: '/leftovers/{id}/delete',
    summary: 'Start deleting a snapshot, a log group or a bucket with all that is in it',
    params: byId,
    body: teardown.removeLeftoverSchema,
    response: teardown.leftoverSchema,
    statuses: [202],
  },
  previewCleanUp: {
    method: 'GET',
    path: '/clean-up',
    summary: 'Read what an action would do to the environments that match, oldest first',
    query: cleanUpQuerySchema,
    response: cleanUpSchema,
  },
  cleanUp: {
    method: 'POST',
    path: '/clean-up',
    summary: 'Extend, put to sleep or tear down several environments',
    body: cleanUpRequestSchema,
    response: cleanUpSchema,
  },
} satisfies EndpointTable;
