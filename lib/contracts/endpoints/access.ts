import { z } from 'zod';
import { pageOf, pageQuerySchema } from '../common';
import * as principals from '../principals';
import { issuedTokenSchema, issueTokenSchema, tokenQuerySchema, tokenSchema } from '../tokens';
import { byName, byNewName, lookUpKey, type EndpointTable } from './endpoint';

const byEmail = z.object({ email: principals.emailSchema });

export const accessEndpoints = {
  getMe: {
    method: 'GET',
    path: '/me',
    summary: 'Read the caller',
    response: principals.principalSchema,
  },
  createOwnSignInLink: {
    method: 'POST',
    path: '/me/sign-in-links',
    summary: 'Make a one-time link that signs the caller in to a browser',
    response: principals.signInLinkSchema,
    statuses: [201],
  },
  listPrincipals: {
    method: 'GET',
    path: '/principals',
    summary: 'List people and service accounts (admins)',
    query: pageQuerySchema,
    response: pageOf(principals.principalSchema),
  },
  putPerson: {
    method: 'PUT',
    path: '/people/{email}',
    summary: 'Add a person, or change their role or name (admins)',
    params: byEmail,
    body: principals.putPersonSchema,
    response: principals.principalSchema,
    statuses: [200, 201],
  },
  removePerson: {
    method: 'DELETE',
    path: '/people/{email}',
    summary: 'Remove a person, end their access and hand over what they own (admins)',
    params: byEmail,
    query: principals.removePersonSchema,
    response: principals.removalSchema,
  },
  createSignInLink: {
    method: 'POST',
    path: '/people/{email}/sign-in-links',
    summary: 'Make a one-time link that signs a person in (admins)',
    params: byEmail,
    response: principals.signInLinkSchema,
    statuses: [201],
  },
  unlinkIdentities: {
    method: 'DELETE',
    path: '/people/{email}/identities',
    summary: "Forget which accounts at sign-in providers are a person's (admins)",
    params: byEmail,
    response: principals.principalSchema,
  },
  putServiceAccount: {
    method: 'PUT',
    path: '/service-accounts/{name}',
    summary: 'Add or change a service account (admins)',
    params: byNewName,
    body: principals.putServiceAccountSchema,
    response: principals.principalSchema,
    statuses: [200, 201],
  },
  removeServiceAccount: {
    method: 'DELETE',
    path: '/service-accounts/{name}',
    summary: 'Remove a service account, end its tokens and hand over what it owns (admins)',
    params: byName,
    query: principals.removePersonSchema,
    response: principals.removalSchema,
  },
  createToken: {
    method: 'POST',
    path: '/service-accounts/{name}/tokens',
    summary: 'Make a token for a service account, with all its rights and no expiry (admins)',
    params: byName,
    response: principals.newTokenSchema,
    statuses: [201],
  },
  revokeTokens: {
    method: 'DELETE',
    path: '/service-accounts/{name}/tokens',
    summary: "Revoke all of a service account's tokens (admins)",
    params: byName,
    response: principals.principalSchema,
  },
  listTokens: {
    method: 'GET',
    path: '/tokens',
    summary: "List the caller's tokens, or for an admin everyone's, newest first",
    query: tokenQuerySchema,
    response: pageOf(tokenSchema),
  },
  issueToken: {
    method: 'POST',
    path: '/tokens',
    summary: 'Make a token with a scope and an expiry',
    body: issueTokenSchema,
    response: issuedTokenSchema,
    statuses: [201],
  },
  revokeToken: {
    method: 'DELETE',
    path: '/tokens/{id}',
    summary: "Revoke one of the caller's tokens, or as an admin anyone's",
    params: z.object({ id: lookUpKey }),
    response: tokenSchema,
  },
} satisfies EndpointTable;
