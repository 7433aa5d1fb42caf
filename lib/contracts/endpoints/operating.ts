import { z } from 'zod';
import { checkUpSchema, launchCheckSchema } from '../check-up';
import { byName, lookUpKey, type EndpointTable } from './endpoint';

const launchCheck = {
  path: '/targets/{name}/launch-check',
  params: byName,
  response: launchCheckSchema,
};

export const operatingEndpoints = {
  checkUp: {
    method: 'GET',
    path: '/check-up',
    summary: "Check the portal's set-up, with a remedy for each fault (admins)",
    query: z.object({
      target: lookUpKey.optional().describe('Checks only this target, and its permissions too.'),
    }),
    response: checkUpSchema,
  },
  startLaunchCheck: {
    ...launchCheck,
    method: 'POST',
    summary: 'Run free stacks through launch, update, failure and teardown (admins)',
    statuses: [202],
  },
  getLaunchCheck: {
    ...launchCheck,
    method: 'GET',
    summary: "Read a target's latest launch check (admins)",
  },
  stopLaunchCheck: {
    ...launchCheck,
    method: 'DELETE',
    summary: 'Stop a launch check, which then deletes its stacks (admins)',
  },
} satisfies EndpointTable;
