import { z } from 'zod';
import { versionNumberSchema } from '../blueprints';
import { countSchema, pageOf, pageQuerySchema } from '../common';
import {
  putRehearsalSettingsSchema,
  rehearsalSchema,
  rehearsalSettingsSchema,
} from '../rehearsals';
import { lookUpKey, type EndpointTable } from './endpoint';

const bySlug = z.object({ slug: lookUpKey });
const ofSettings = {
  path: '/blueprints/{slug}/rehearsal-settings',
  params: bySlug,
  response: rehearsalSettingsSchema,
};
const ofRun = { params: bySlug.extend({ number: countSchema }), response: rehearsalSchema };

export const rehearsalEndpoints = {
  getRehearsalSettings: {
    ...ofSettings,
    method: 'GET',
    summary: 'Read how a blueprint is rehearsed (curators)',
  },
  putRehearsalSettings: {
    ...ofSettings,
    method: 'PUT',
    summary: 'Say where and when a blueprint is rehearsed, and whether it must pass (admins)',
    body: putRehearsalSettingsSchema,
    statuses: [200, 201],
  },
  removeRehearsalSettings: {
    ...ofSettings,
    method: 'DELETE',
    summary: 'Stop rehearsing a blueprint. Its history stays (admins)',
  },
  listRehearsals: {
    method: 'GET',
    path: '/blueprints/{slug}/rehearsals',
    summary: "List a blueprint's rehearsals, newest first (curators)",
    params: bySlug,
    query: pageQuerySchema,
    response: pageOf(rehearsalSchema),
  },
  startRehearsal: {
    method: 'POST',
    path: '/blueprints/{slug}/rehearsals',
    summary: 'Rehearse a version, or get its rehearsal that is under way (curators)',
    params: bySlug,
    body: z.strictObject({
      version: versionNumberSchema
        .optional()
        .describe('Defaults to the one that is held back, or else the current one.'),
    }),
    response: rehearsalSchema,
    statuses: [202],
  },
  getRehearsal: {
    ...ofRun,
    method: 'GET',
    path: '/blueprints/{slug}/rehearsals/{number}',
    summary: 'Read a rehearsal (curators)',
  },
  cancelRehearsal: {
    ...ofRun,
    method: 'POST',
    path: '/blueprints/{slug}/rehearsals/{number}/cancel',
    summary: 'Stop a rehearsal, and tear down what it has launched (curators)',
    statuses: [202],
  },
} satisfies EndpointTable;
