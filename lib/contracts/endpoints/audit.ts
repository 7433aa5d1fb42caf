import type { EndpointTable } from './endpoint';

export const auditEndpoints = {} satisfies EndpointTable;
