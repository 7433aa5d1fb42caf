import { entryOf } from '@/lib/domain/template/types';
import { unitOf } from './rates';

/** One on-demand product of AWS's price list, with the price of its first paid tier. */
export interface Product {
  attributes: Record<string, string | undefined>;
  usd: number;
  unit: string;
}

export interface ProductQuery {
  /** Names it to an admin. */
  label: string;
  service: string;
  /** Attributes that must match exactly, besides the region. */
  filters: Record<string, string>;
  /** `usage` is the product's usage type, less the prefix of its region. */
  keyOf(usage: string, attributes: Product['attributes']): string | false | undefined;
}

/** Such as `USE2-`. Ireland's has no digit, and us-east-1 often has none at all. */
const REGION_PREFIX = /^([A-Z]{2,4}\d|EU)-/;

const RDS_ENGINES = {
  MySQL: 'mysql',
  MariaDB: 'mariadb',
  PostgreSQL: 'postgres',
  'Aurora MySQL': 'aurora-mysql',
  'Aurora PostgreSQL': 'aurora-postgresql',
  'Oracle Standard Two': 'oracle-se2',
  'Oracle Enterprise': 'oracle-ee',
  'SQL Server Express': 'sqlserver-ex',
  'SQL Server Web': 'sqlserver-web',
  'SQL Server Standard': 'sqlserver-se',
  'SQL Server Enterprise': 'sqlserver-ee',
};
const RDS_LICENCES = {
  'No license required': '',
  'License included': '',
  'Bring your own license': ':byol',
};

function instances(operatingSystem: string, suffix: string): ProductQuery {
  return {
    label: `EC2 with ${operatingSystem}`,
    service: 'AmazonEC2',
    filters: {
      operatingSystem,
      tenancy: 'Shared',
      preInstalledSw: 'NA',
      capacitystatus: 'Used',
      licenseModel: 'No License required',
      marketoption: 'OnDemand',
    },
    keyOf: (usage, { instanceType }) =>
      /^BoxUsage(:|$)/.test(usage) && `ec2:${instanceType}${suffix}`,
  };
}

function databaseKey(usage: string, attributes: Product['attributes']) {
  const { databaseEngine, databaseEdition, licenseModel = '', instanceType } = attributes;
  const engine = entryOf(RDS_ENGINES, [databaseEngine, databaseEdition].filter(Boolean).join(' '));
  const licence = entryOf(RDS_LICENCES, licenseModel);
  const [kind, io] = /^InstanceUsage(IOOptimized)?(?=:|$)/.exec(usage) ?? [];
  if (!kind || !engine || licence === undefined || attributes.deploymentModel === 'Custom')
    return undefined;
  return `rds:${engine}:${instanceType}${io ? ':io-optimized' : licence}`;
}

function byUsageType(
  label: string,
  service: string,
  filters: string | Record<string, string>,
  keys: Record<string, string>,
): ProductQuery {
  return {
    label,
    service,
    keyOf: (usage) => entryOf(keys, usage),
    filters: typeof filters === 'string' ? { productFamily: filters } : filters,
  };
}

function balancers(type: string, family: string): ProductQuery {
  return byUsageType(`Load balancers (${type})`, 'AWSELB', family, {
    LoadBalancerUsage: `elb:${type}`,
  });
}

/** The longest first, since a few run at once. */
export const PRODUCT_QUERIES: ProductQuery[] = [
  {
    label: 'RDS',
    service: 'AmazonRDS',
    filters: { productFamily: 'Database Instance', deploymentOption: 'Single-AZ' },
    keyOf: databaseKey,
  },
  instances('Linux', ''),
  instances('Windows', ':windows'),
  {
    label: 'ElastiCache',
    service: 'AmazonElastiCache',
    filters: { productFamily: 'Cache Instance' },
    keyOf: (usage, { cacheEngine, instanceType }) =>
      usage.startsWith('NodeUsage:') && `elasticache:${cacheEngine}:${instanceType}`,
  },
  {
    label: 'EBS',
    service: 'AmazonEC2',
    filters: { productFamily: 'Storage' },
    keyOf: (usage, { volumeApiName }) =>
      usage.startsWith('EBS:VolumeUsage') && `ebs:${volumeApiName}`,
  },
  byUsageType('EBS IOPS', 'AmazonEC2', 'System Operation', {
    'EBS:VolumeP-IOPS.gp3': 'ebs:gp3:iops',
    'EBS:VolumeP-IOPS.piops': 'ebs:io1:iops',
    'EBS:VolumeP-IOPS.io2': 'ebs:io2:iops',
  }),
  byUsageType('EBS throughput', 'AmazonEC2', 'Provisioned Throughput', {
    'EBS:VolumeP-Throughput.gp3': 'ebs:gp3:throughput',
  }),
  byUsageType('RDS storage', 'AmazonRDS', 'Database Storage', {
    'RDS:GP2-Storage': 'rds:storage:gp2',
    'RDS:GP3-Storage': 'rds:storage:gp3',
    'RDS:PIOPS-Storage': 'rds:storage:io1',
    'RDS:PIOPS-Storage-IO2': 'rds:storage:io2',
    'RDS:StorageUsage': 'rds:storage:standard',
  }),
  byUsageType('RDS IOPS', 'AmazonRDS', 'Provisioned IOPS', {
    'RDS:GP3-PIOPS': 'rds:storage:gp3:iops',
    'RDS:PIOPS': 'rds:storage:io1:iops',
    'RDS:IO2-PIOPS': 'rds:storage:io2:iops',
  }),
  byUsageType('RDS throughput', 'AmazonRDS', 'Provisioned Throughput', {
    'RDS:GP3-Throughput': 'rds:storage:gp3:throughput',
  }),
  byUsageType('Aurora Serverless', 'AmazonRDS', 'ServerlessV2', {
    'Aurora:ServerlessV2Usage': 'rds:serverless',
    'Aurora:ServerlessV2IOOptimizedUsage': 'rds:serverless:io-optimized',
  }),
  byUsageType('NAT gateways', 'AmazonEC2', 'NAT Gateway', {
    'NatGateway-Hours': 'vpc:nat-gateway',
  }),
  balancers('application', 'Load Balancer-Application'),
  balancers('network', 'Load Balancer-Network'),
  balancers('gateway', 'Load Balancer-Gateway'),
  balancers('classic', 'Load Balancer'),
  // Public addresses belong to no product family.
  byUsageType(
    'VPC',
    'AmazonVPC',
    {},
    {
      'PublicIPv4:InUseAddress': 'vpc:public-ip',
      'VpcEndpoint-Hours': 'vpc:endpoint',
    },
  ),
  byUsageType(
    'Transit gateways',
    'AmazonVPC',
    { operation: 'TransitGatewayVPC' },
    {
      'TransitGateway-Hours': 'vpc:transit-attachment',
    },
  ),
  byUsageType(
    'EKS',
    'AmazonEKS',
    { operation: 'CreateOperation' },
    {
      'AmazonEKS-Hours:perCluster': 'eks:cluster',
    },
  ),
  byUsageType('Fargate', 'AmazonECS', 'Compute', {
    'Fargate-vCPU-Hours:perCPU': 'fargate:vcpu',
    'Fargate-GB-Hours': 'fargate:memory',
    'Fargate-ARM-vCPU-Hours:perCPU': 'fargate:vcpu:arm',
    'Fargate-ARM-GB-Hours': 'fargate:memory:arm',
  }),
];

/** By key. Where several products share one, as RDS's storage does by engine, the dearest counts. */
export function pricesIn(query: ProductQuery, products: Product[]): Map<string, number> {
  const prices = new Map<string, number>();
  for (const { attributes, usd, unit } of products) {
    // Outposts share their region's code.
    if ((attributes.locationType ?? 'AWS Region') !== 'AWS Region') continue;
    const usage = (attributes.usagetype ?? '').replace(REGION_PREFIX, '');
    const key = (query.keyOf(usage, attributes) || '').toLowerCase();
    const price = /^GiBps/i.test(unit) ? usd / 1024 : usd;
    if (unitOf(key)) prices.set(key, Math.max(price, prices.get(key) ?? 0));
  }
  return prices;
}
