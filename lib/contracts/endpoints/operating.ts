import type { EndpointTable } from './endpoint';

export const operatingEndpoints = {} satisfies EndpointTable;
