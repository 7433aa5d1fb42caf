import { pageOf, pageQuerySchema } from '../common';
import * as onboarding from '../onboarding';
import * as targets from '../targets';
import { byName, byNewName, type EndpointTable } from './endpoint';

export const targetEndpoints = {
  listTargets: {
    method: 'GET',
    path: '/targets',
    summary: 'List the targets',
    query: pageQuerySchema,
    response: pageOf(targets.targetSchema),
  },
  getTarget: {
    method: 'GET',
    path: '/targets/{name}',
    summary: 'Read a target',
    params: byName,
    response: targets.targetSchema,
  },
  putTarget: {
    method: 'PUT',
    path: '/targets/{name}',
    summary: 'Check the credentials, pin their account and save a target (admins)',
    params: byNewName,
    body: targets.putTargetSchema,
    response: targets.targetSchema,
    statuses: [200, 201],
  },
  deleteTarget: {
    method: 'DELETE',
    path: '/targets/{name}',
    summary: 'Remove a target that has no environments left (admins)',
    params: byName,
    response: targets.targetSchema,
  },
  createTemplateBucket: {
    method: 'POST',
    path: '/targets/{name}/template-bucket',
    summary: 'Create a private bucket for large templates, unless the target has one (admins)',
    params: byName,
    response: targets.targetSchema,
  },
  generateOnboarding: {
    method: 'POST',
    path: '/onboarding-template',
    readsOnly: true,
    summary: 'Generate the template that connects an account with least privilege (admins)',
    body: onboarding.onboardingRequestSchema,
    response: onboarding.onboardingSchema,
  },
  testConnection: {
    method: 'GET',
    path: '/targets/{name}/connection',
    summary: "Test a target's credentials, and name each missing permission (admins)",
    params: byName,
    response: onboarding.connectionTestSchema,
  },
  listAwsProfiles: {
    method: 'GET',
    path: '/aws-profiles',
    summary: "List the AWS profiles on the portal's machine (admins)",
    response: pageOf(targets.awsProfileSchema),
  },
} satisfies EndpointTable;
