import ipaddr from 'ipaddr.js';
import type { Finding } from '@/lib/domain/finding';
import { dotted, numberOf } from '@/lib/domain/ipv4';
import { entryOf } from '@/lib/domain/template/types';
import type { Environment } from './model/environment';
import { both, find, sketchAt, sketchOf, type Expression } from './model/expression';
import { inputsBehind, isNothing, known, textOf, type Sketch } from './model/sketch';
import type { Resource } from './model/stack';
import { on, onKey, severityIn } from './remarks';

const OF_AN_INTERFACE = ['PrivateIpAddress', 'PrivateIpAddresses.*.PrivateIpAddress'];

/** By type: each map that stands for a network interface and has a SubnetId, with its addresses. */
export const INTERFACES: Record<string, Record<string, string[]>> = {
  'AWS::EC2::Instance': {
    Properties: ['PrivateIpAddress'],
    'Properties.NetworkInterfaces.*': OF_AN_INTERFACE,
  },
  'AWS::EC2::NatGateway': { Properties: ['PrivateIpAddress', 'SecondaryPrivateIpAddresses.*'] },
  'AWS::EC2::NetworkInterface': { Properties: OF_AN_INTERFACE },
  'AWS::EFS::MountTarget': { Properties: ['IpAddress'] },
  'AWS::ElasticLoadBalancingV2::LoadBalancer': {
    'Properties.SubnetMappings.*': ['PrivateIPv4Address'],
  },
  'AWS::Route53Resolver::ResolverEndpoint': { 'Properties.IpAddresses.*': ['Ip'] },
};

/** AWS keeps this many addresses at the start of a subnet, and one at its end. */
const RESERVED_AT_START = 4;

/** A resource's claim to a private address. */
interface Claim {
  resource: Resource;
  /** The interface. It may name its one address both as the primary and in its list. */
  holder: Expression;
  written: Expression;
  address: Sketch;
  subnet: Sketch;
}

export function* checkAddresses(environment: Environment): Generator<Finding> {
  const taken = new Map<string, Claim>();
  for (const claim of environment.resources.flatMap(claimsOf)) {
    const misfit = checkRange(environment, claim);
    if (misfit) yield misfit;

    const network = networkOf(claim);
    if (misfit || network === undefined || !claim.address.identity) continue;
    const key = `${network}\n${claim.address.identity}`;
    const earlier = taken.get(key);
    if (earlier && canMeet(earlier, claim)) yield usedTwice(earlier, claim);
    if (!earlier?.written.guard.holds) taken.set(key, claim);
  }
}

/** Each network interface takes an address of its subnet, whether it names one or not. */
export function* checkSubnetSizes(environment: Environment): Generator<Finding> {
  const used = new Map<string, number>();
  for (const resource of environment.resources) {
    const paths = Object.keys(entryOf(INTERFACES, resource.declaration.type) ?? {});
    for (const holder of paths.flatMap((path) => find(resource, path))) {
      const subnet = sketchAt(holder, 'SubnetId');
      const range = holder.guard.holds && rangeOf(environment, subnet);
      if (!range || !subnet.identity) continue;
      const count = (used.get(subnet.identity) ?? 0) + 1;
      const room = range.highest - range.lowest + 1;
      used.set(subnet.identity, count);
      if (count !== room + 1) continue;
      yield onKey(resource, {
        severity: severityIn(resource.stack, holder.guard),
        code: 'subnet_full',
        message: `${resource.label} does not fit: ${range.where} has room for ${room} addresses.`,
        suggestion: 'Ask for fewer, or use a larger subnet',
      });
    }
  }
}

function claimsOf(resource: Resource): Claim[] {
  const interfaces = Object.entries(entryOf(INTERFACES, resource.declaration.type) ?? {});
  return interfaces.flatMap(([path, addressPaths]) =>
    find(resource, path).flatMap((holder) =>
      addressPaths
        .flatMap((addressPath) => find(holder, addressPath))
        .map((written) => {
          const subnet = sketchAt(holder, 'SubnetId');
          return { resource, holder, written, address: sketchOf(written), subnet };
        }),
    ),
  );
}

/** The VPC or, where that is not known, the subnet. */
function networkOf({ resource, subnet }: Claim): string | undefined {
  if (subnet.resource?.declaration.type === 'AWS::EC2::Subnet') {
    return sketchAt(subnet.resource, 'Properties.VpcId').identity;
  }
  // Without a subnet it is in the default VPC, unless something else that it names has one.
  const { LaunchTemplate, NetworkInterfaces } = resource.declaration.properties;
  return isNothing(subnet) && (LaunchTemplate ?? NetworkInterfaces) ? undefined : subnet.identity;
}

/** Two conditions that are both undecided may well exclude each other. */
function canMeet(one: Claim, other: Claim): boolean {
  const guard = one.written.guard;
  const otherGuard = other.written.guard;
  const isOwnPrimary = one.resource === other.resource && one.holder.at.at(-1) === 'Properties';
  if (one.holder === other.holder || isOwnPrimary) return false;
  return guard === otherGuard || Boolean(guard.holds ?? otherGuard.holds);
}

function usedTwice(earlier: Claim, claim: Claim): Finding {
  const guard = both(earlier.written.guard, claim.written.guard);
  const other =
    earlier.resource === claim.resource ? 'another of its interfaces' : earlier.resource.label;
  const address = shown(earlier.address) && shown(claim.address);
  return on(claim.written, {
    severity: severityIn(claim.written.stack, guard),
    code: 'ip_duplicate',
    message: `${claim.resource.label} has the same private IP address as ${other}${address ? `, ${address}` : ''}.`,
    suggestion: 'Give one of them another address, or leave it out for AWS to choose',
    input: inputsBehind([claim.address, earlier.address, claim.subnet])[0] ?? guard.inputs[0],
  });
}

/** The addresses of a subnet that the launch makes, or that is known to be on the target. */
function rangeOf({ surroundings }: Environment, subnet: Sketch) {
  const made =
    subnet.resource?.declaration.type === 'AWS::EC2::Subnet' ? subnet.resource : undefined;
  const block = made
    ? sketchAt(made, 'Properties.CidrBlock')
    : known(surroundings.subnets?.get(textOf(subnet) ?? '') ?? '');
  const cidr = textOf(block) ?? '';
  if (!ipaddr.IPv4.isValidCIDR(cidr)) return undefined;
  const first = numberOf(ipaddr.IPv4.networkAddressFromCIDR(cidr));
  const last = numberOf(ipaddr.IPv4.broadcastAddressFromCIDR(cidr));
  const lowest = first + RESERVED_AT_START;
  const highest = last - 1;
  const where = `the subnet ${made?.label ?? textOf(subnet)}${block.isSecret ? '' : ` (${cidr})`}`;
  // A block too small to have a free address is the subnet's own fault.
  return lowest > highest ? undefined : { block, first, last, lowest, highest, where };
}

function checkRange(
  environment: Environment,
  { resource, written, address, subnet }: Claim,
): Finding | undefined {
  const [range, ip = ''] = [rangeOf(environment, subnet), textOf(address)];
  if (!range || !ipaddr.IPv4.isValidFourPartDecimal(ip)) return undefined;
  const { block, first, last, lowest, highest, where } = range;
  const number = numberOf(ipaddr.IPv4.parse(ip));
  if (number >= lowest && number <= highest) return undefined;

  const isInside = number >= first && number <= last;
  const subject = shown(address) ?? `The address of ${resource.label}`;
  return on(written, {
    severity: severityIn(written.stack, written.guard),
    code: isInside ? 'ip_reserved' : 'ip_outside_subnet',
    message: isInside
      ? `${subject} is reserved in ${where}: AWS keeps the first four addresses and the last.`
      : `${subject} is outside ${where}.`,
    suggestion: block.isSecret
      ? 'Use a free address of the subnet'
      : `Use an address from ${dotted(lowest)} to ${dotted(highest)}`,
    input: inputsBehind([address, block, subnet])[0] ?? written.guard.inputs[0],
  });
}

function shown(address: Sketch): string | undefined {
  const text = textOf(address) ?? '';
  return !address.isSecret && ipaddr.IPv4.isValidFourPartDecimal(text) ? text : undefined;
}
