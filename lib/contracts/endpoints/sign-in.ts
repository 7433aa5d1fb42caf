import type { EndpointTable } from './endpoint';

export const signInEndpoints = {} satisfies EndpointTable;
