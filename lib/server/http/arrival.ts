import type { IncomingHttpHeaders } from 'node:http';
import type { Arrival } from '@/lib/domain/check-up/address';

/** The launcher sets it on every request, since Next makes up the forwarding headers that are missing. */
export const ARRIVAL_HEADER = 'x-stacklease-arrival';

export function describeArrival(headers: IncomingHttpHeaders, proxies: number): string {
  const listed = (name: string) => headers[name]?.toString().split(',') ?? [];
  return JSON.stringify({
    proxies,
    hops: listed('x-forwarded-for').length,
    protocol: listed('x-forwarded-proto')[0]?.trim().toLowerCase() ?? null,
    host: listed('x-forwarded-host')[0]?.trim() ?? headers.host ?? '',
  } satisfies Arrival);
}

export function arrivalOf(headers: Headers): Arrival {
  return JSON.parse(headers.get(ARRIVAL_HEADER) ?? '') as Arrival;
}
