import type { EndpointTable } from './endpoint';

export const costEndpoints = {} satisfies EndpointTable;
