import { isLoopback } from '@/lib/domain/notices/addresses';
import { checksOf, type Check } from './check';

/** How a request came to the portal. */
export interface Arrival {
  /** How many proxies the settings trust, and how many have added to X-Forwarded-For. */
  proxies: number;
  hops: number;
  /** What the outermost proxy says that the client used. */
  protocol: string | null;
  host: string;
}

const { passed, warning, failed } = checksOf('address');

/** Compares the settings with the way that the check-up's own request has come. */
export function checkAddress(publicUrl: string, { proxies, hops, protocol, host }: Arrival) {
  const url = new URL(publicUrl);
  const used = `${protocol ?? url.protocol.slice(0, -1)}://${host}`;
  const cameTo = URL.canParse(used) ? new URL(used) : url;
  const isLocal = isLoopback(url.hostname);
  const faults: Check[] = [];

  if (protocol === 'https' && url.protocol === 'http:') {
    const message = `The proxy speaks HTTPS, but links and cookies are made for ${publicUrl}.`;
    faults.push(failed(message, `Set STACKLEASE_URL=${cameTo.origin} in every process.`));
  } else if (isLocal && !isLoopback(cameTo.hostname)) {
    const message = `This request came to ${cameTo.host}, but links lead to ${publicUrl}, which only the portal's machine can open.`;
    faults.push(failed(message, `Set STACKLEASE_URL to the address that people use.`));
  } else if (!isLocal && url.protocol === 'http:') {
    const message = `${publicUrl} has no TLS, so sessions and tokens cross the network in the clear.`;
    faults.push(warning(message, 'Put a TLS proxy in front, and give STACKLEASE_URL its address.'));
  }

  if (hops > proxies) {
    const message = `This request came through ${proxiesIn(hops)}, but STACKLEASE_PROXIES is ${proxies}. So everyone shares one address in rate limits and the audit log.`;
    const remedy = `Set STACKLEASE_PROXIES=${hops}, if every one of them is yours.`;
    faults.push(warning(message, remedy));
  } else if (hops < proxies) {
    const message = `STACKLEASE_PROXIES is ${proxies}, but this request came through ${proxiesIn(hops)}. Whoever else can come this way can make up their address.`;
    const remedy = `Run the check through ${publicUrl}. If you did, have each proxy add to X-Forwarded-For, or set STACKLEASE_PROXIES=${hops}.`;
    faults.push(warning(message, remedy));
  }
  const way = hops > 0 ? `behind ${proxiesIn(hops)}` : 'with no proxy';
  return faults.length > 0 ? faults : [passed(`The portal is at ${publicUrl}, ${way}.`)];
}

function proxiesIn(count: number): string {
  return count > 1 ? `${count} proxies` : `${count || 'no'} proxy`;
}
