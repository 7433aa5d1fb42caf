import type { EndpointTable } from './endpoint';

export const guardrailEndpoints = {} satisfies EndpointTable;
