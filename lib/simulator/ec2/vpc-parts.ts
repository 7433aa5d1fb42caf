import { DEFAULT_VPC } from '../account';
import type { Region } from '../state/region';
import type { Listing } from './describe';
import { made, notFound } from './made';

type Made = ReturnType<typeof made>[number];

/** The listing of a type of which only the id, the VPC and the tags are told. */
function partOfAVpc(
  noun: string,
  vpcOf: (part: Made, region: Region) => string | undefined,
  vpcFilter = 'vpc-id',
): Listing {
  const element = noun.replace(/^./, (letter) => letter.toLowerCase());
  return {
    set: `${element}Set`,
    paged: true,
    filters: { [vpcFilter]: 'vpcId', ...(noun === 'NatGateway' && { state: 'state' }) },
    selectors: { [`${noun}Id`]: `${element}Id` },
    notFound: notFound(`Invalid${noun}ID.NotFound`, `${element} ID`),
    itemsIn: (region) =>
      made(region, noun).map((part) => ({
        id: part.id,
        fields: { [`${element}Id`]: part.id, vpcId: vpcOf(part, region), state: 'available' },
        tags: part.tags,
      })),
  };
}

export const ROUTE_TABLES = partOfAVpc('RouteTable', ({ text }) => text('VpcId'));

export const NETWORK_ACLS = partOfAVpc('NetworkAcl', ({ text }) => text('VpcId'));

export const INTERNET_GATEWAYS = partOfAVpc(
  'InternetGateway',
  ({ id }, region) =>
    made(region, 'VPCGatewayAttachment')
      .find(({ text }) => text('InternetGatewayId') === id)
      ?.text('VpcId'),
  'attachment.vpc-id',
);

export const NAT_GATEWAYS = partOfAVpc(
  'NatGateway',
  ({ text }, region) =>
    made(region, 'Subnet')
      .find(({ id }) => id === text('SubnetId'))
      ?.text('VpcId') ?? DEFAULT_VPC.id,
);

export const ADDRESSES: Listing = {
  set: 'addressesSet',
  paged: false,
  filters: { 'public-ip': 'publicIp', 'allocation-id': 'allocationId', domain: 'domain' },
  selectors: { PublicIp: 'publicIp', AllocationId: 'allocationId' },
  notFound: notFound('InvalidAddress.NotFound', 'address'),
  itemsIn: (region) =>
    made(region, 'EIP').map(({ id, text, tags }) => ({
      id,
      fields: {
        publicIp: id,
        allocationId: text('AllocationId'),
        domain: 'vpc',
        publicIpv4Pool: 'amazon',
      },
      tags,
    })),
};
