import { z } from 'zod';
import { nameSchema } from '../common';

export interface Endpoint {
  method: 'GET' | 'PUT' | 'POST' | 'DELETE';
  path: string;
  summary: string;
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  maxBodyBytes?: number;
  /** A POST that changes nothing, so that the audit log has no use for its bad input. */
  readsOnly?: boolean;
  /** Absent for a file, and for a stream of server-sent events. */
  response?: z.ZodType;
  /** The media type of the file that it answers with. */
  download?: string;
  /** The statuses of success, the usual one first. Defaults to 200. */
  statuses?: number[];
}

export type EndpointTable = Record<string, Endpoint>;

export const lookUpKey = z.string().trim().toLowerCase().max(254);
export const byName = z.object({ name: lookUpKey });
export const byNewName = z.object({ name: nameSchema });
export const byRef = z.object({
  ref: lookUpKey.describe("An id, or the name of one of the caller's own."),
});

export function mediaTypeOf({ response, download }: Endpoint): string {
  return response ? 'application/json' : (download ?? 'text/event-stream');
}
