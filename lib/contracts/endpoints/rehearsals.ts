import type { EndpointTable } from './endpoint';

export const rehearsalEndpoints = {} satisfies EndpointTable;
