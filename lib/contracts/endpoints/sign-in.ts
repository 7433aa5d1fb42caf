import { z } from 'zod';
import { answerLoginSchema, cliLoginSchema, loginCodeSchema } from '../cli-logins';
import { pageOf, pageQuerySchema } from '../common';
import { invitationSchema, inviteSchema, newInvitationSchema } from '../invitations';
import { providerSchema, providerTestSchema, putProviderSchema } from '../sign-in';
import { byName, byNewName, lookUpKey, type EndpointTable } from './endpoint';

export const signInEndpoints = {
  listProviders: {
    method: 'GET',
    path: '/sign-in-providers',
    summary: 'List the sign-in providers (admins)',
    response: pageOf(providerSchema),
  },
  putProvider: {
    method: 'PUT',
    path: '/sign-in-providers/{name}',
    summary: 'Add or change a sign-in provider, with who may join and what groups give (admins)',
    params: byNewName,
    body: putProviderSchema,
    response: providerSchema,
    statuses: [200, 201],
  },
  testProvider: {
    method: 'POST',
    path: '/sign-in-providers/{name}/test',
    summary: "Check a provider's address, client and rules (admins)",
    params: byName,
    response: providerTestSchema,
    readsOnly: true,
  },
  removeProvider: {
    method: 'DELETE',
    path: '/sign-in-providers/{name}',
    summary: 'Remove a sign-in provider (admins)',
    params: byName,
    response: providerSchema,
  },
  listInvitations: {
    method: 'GET',
    path: '/invitations',
    summary: 'List the invitations, newest first (admins)',
    query: pageQuerySchema,
    response: pageOf(invitationSchema),
  },
  invite: {
    method: 'POST',
    path: '/invitations',
    summary: 'Make a link with which one person can join (admins)',
    body: inviteSchema,
    response: newInvitationSchema,
    statuses: [201],
  },
  revokeInvitation: {
    method: 'DELETE',
    path: '/invitations/{id}',
    summary: 'Revoke an invitation (admins)',
    params: z.object({ id: lookUpKey }),
    response: invitationSchema,
  },
  answerLogin: {
    method: 'PUT',
    path: '/logins/{code}',
    summary: 'Approve or deny a waiting `stacklease login`, from a browser',
    params: z.object({ code: loginCodeSchema }),
    body: answerLoginSchema,
    response: cliLoginSchema,
  },
} satisfies EndpointTable;
