import { z } from 'zod';
import * as blueprints from '../blueprints';
import { countSchema, nameSchema, pageOf, pageQuerySchema } from '../common';
import * as drafts from '../drafts';
import { MAX_BLUEPRINT_BODY_BYTES } from '../limits';
import { validationRequestSchema, validationSchema } from '../validation';
import { lookUpKey, type EndpointTable } from './endpoint';

const bySlug = z.object({ slug: lookUpKey });
const byNewSlug = z.object({ slug: nameSchema });

export const blueprintEndpoints = {
  validate: {
    method: 'POST',
    path: '/validate',
    readsOnly: true,
    summary: "Find the mistakes in a blueprint's files, without saving them",
    body: validationRequestSchema,
    maxBodyBytes: MAX_BLUEPRINT_BODY_BYTES,
    response: validationSchema,
  },
  listBlueprints: {
    method: 'GET',
    path: '/blueprints',
    summary: 'List the catalog',
    query: blueprints.catalogQuerySchema,
    response: pageOf(blueprints.blueprintSchema),
  },
  getBlueprint: {
    method: 'GET',
    path: '/blueprints/{slug}',
    summary: 'Read a blueprint with its form',
    params: bySlug,
    query: blueprints.blueprintQuerySchema,
    response: blueprints.blueprintDetailSchema,
  },
  putBlueprint: {
    method: 'PUT',
    path: '/blueprints/{slug}',
    summary: 'Add a blueprint, or a version of one if its files have changed (curators)',
    params: byNewSlug,
    body: blueprints.putBlueprintSchema,
    maxBodyBytes: MAX_BLUEPRINT_BODY_BYTES,
    response: blueprints.blueprintDetailSchema,
    statuses: [200, 201],
  },
  putBlueprintStatus: {
    method: 'PUT',
    path: '/blueprints/{slug}/status',
    summary: 'Deprecate, archive or restore a blueprint (curators)',
    params: bySlug,
    body: blueprints.putStatusSchema,
    response: blueprints.blueprintDetailSchema,
  },
  listVersions: {
    method: 'GET',
    path: '/blueprints/{slug}/versions',
    summary: "List a blueprint's versions, newest first",
    params: bySlug,
    query: pageQuerySchema,
    response: pageOf(blueprints.versionSchema),
  },
  getVersion: {
    method: 'GET',
    path: '/blueprints/{slug}/versions/{version}',
    summary: 'Read a version with its files (curators)',
    params: bySlug.extend({ version: countSchema }),
    response: blueprints.versionFilesSchema,
  },
  diffVersions: {
    method: 'GET',
    path: '/blueprints/{slug}/diff',
    summary: 'Compare two versions (curators)',
    params: bySlug,
    query: z.object({ from: countSchema, to: countSchema }),
    response: blueprints.diffSchema,
  },
  putCurrentVersion: {
    method: 'PUT',
    path: '/blueprints/{slug}/current',
    summary: 'Publish a version, older or newer, as the one that launches take (curators)',
    params: bySlug,
    body: z.strictObject({ version: blueprints.versionNumberSchema }),
    response: blueprints.blueprintDetailSchema,
  },

  listDrafts: {
    method: 'GET',
    path: '/drafts',
    summary: 'List the drafts (curators)',
    query: pageQuerySchema,
    response: pageOf(drafts.draftSchema),
  },
  getDraft: {
    method: 'GET',
    path: '/drafts/{slug}',
    summary: 'Read a draft with its files (curators)',
    params: bySlug,
    response: drafts.draftDetailSchema,
  },
  putDraft: {
    method: 'PUT',
    path: '/drafts/{slug}',
    summary: 'Start or save a draft, unless someone else has saved it since (curators)',
    params: byNewSlug,
    body: drafts.putDraftSchema,
    maxBodyBytes: MAX_BLUEPRINT_BODY_BYTES,
    response: drafts.draftSchema,
    statuses: [200, 201],
  },
  deleteDraft: {
    method: 'DELETE',
    path: '/drafts/{slug}',
    summary: 'Discard a draft (curators)',
    params: bySlug,
    query: z.object({ revision: drafts.revisionSchema }),
    response: drafts.draftSchema,
  },
  releaseDraft: {
    method: 'POST',
    path: '/drafts/{slug}/versions',
    summary: 'Validate a draft and make a version of it, to publish or to test (curators)',
    params: bySlug,
    body: drafts.releaseDraftSchema,
    response: blueprints.blueprintDetailSchema,
  },
} satisfies EndpointTable;
