import { byUsage, rated, type Charge } from '@/lib/domain/cost/bill';
import { NotKnown, orUnknown, type Reader } from '@/lib/domain/cost/reader';
import { counted } from '@/lib/domain/words';

const DATA = byUsage('Data processed');

export function publicIp(count = 1, note?: string): Charge {
  return rated(count === 1 ? 'Public IP' : `${count} public IPs`, 'vpc:public-ip', count, note);
}

/** Its Elastic IP is a resource of its own. */
export function natGateway(read: Reader): Charge[] {
  const zones =
    read.text('AvailabilityMode') === 'regional' ? read.length('AvailabilityZoneAddresses') : 1;
  if (zones === undefined) throw new NotKnown('It is billed for each zone that it spreads to');
  return [rated('NAT gateway', 'vpc:nat-gateway', zones), DATA];
}

export function loadBalancer(read: Reader): Charge[] {
  const type = read.text('Type') ?? 'application';
  const addresses = orUnknown('Public IPs', () => {
    const hasNone =
      type === 'gateway' ||
      read.text('Scheme') === 'internal' ||
      read.text('IpAddressType') === 'dualstack-without-public-ipv4';
    if (hasNone) return [];
    const mappings = read.each('SubnetMappings.*');
    if (mappings.length === 0) return addressesIn(read, 'Subnets');
    const count = mappings.filter((mapping) => !mapping.has('AllocationId')).length;
    return count > 0 ? [publicIp(count)] : [];
  });
  return [rated(`Load balancer (${type})`, `elb:${type}`), ...addresses, byUsage('Capacity units')];
}

export function classicLoadBalancer(read: Reader): Charge[] {
  const addresses = orUnknown('Public IPs', () =>
    read.text('Scheme') === 'internal'
      ? []
      : addressesIn(read, read.has('Subnets') ? 'Subnets' : 'AvailabilityZones'),
  );
  return [rated('Load balancer (classic)', 'elb:classic'), ...addresses, DATA];
}

export function endpoint(read: Reader): Charge[] {
  const type = read.text('VpcEndpointType') ?? 'Gateway';
  if (type === 'Gateway') return [];
  if (type !== 'Interface' && type !== 'GatewayLoadBalancer')
    throw new NotKnown(`There is no rate for a ${type} endpoint`);
  const zones = read.length('SubnetIds') ?? 1;
  return [rated(`Endpoint in ${counted(zones, 'zone')}`, 'vpc:endpoint', zones), DATA];
}

/** One for each zone. */
function addressesIn(read: Reader, path: string): Charge[] {
  const count = read.knownLength(path);
  return [count ? publicIp(count) : publicIp(2, 'Assumed: one in each of two zones')];
}
