import { rounded } from '@/lib/domain/cost/dollars';
import { HOME_REGION, type Rate } from '@/lib/domain/cost/rates';
import { EC2_LINUX, ELASTICACHE_REDIS, RDS_MYSQL, RDS_MYSQL_UNDATED } from './built-in-sizes';

type Prices = Record<string, number>;

const INFRACOST = "AWS's price list, as recorded in Infracost's tests";
const CLOUDWISE = "AWS's price list, as recorded in CloudWise's scanner";
const PRICING_PAGES = "The data of AWS's pricing pages, as recorded in lamngockhuong/aws-price";

function sizes(prefix: string, table: string, factor = 1): Prices {
  const rows = table.trim().split('\n');
  return Object.fromEntries(
    rows.flatMap((row) => {
      const [family, ...entries] = row.split(' ');
      return entries.map((entry) => {
        const [size = '', price] = entry.split('=');
        const key = `${prefix}${family}.${size.replace(/xl$/, 'xlarge')}`;
        return [key, rounded(Number(price) * factor)];
      });
    }),
  );
}

const GROUPS: [source: string, asOf: string, prices: Prices][] = [
  ["AWS's price list, as recorded in Karpenter", '2026-07-20', sizes('ec2:', EC2_LINUX)],
  [CLOUDWISE, '2026-11-13', sizes('rds:mysql:db.', RDS_MYSQL)],
  [`${CLOUDWISE}, on this day or before`, '2026-11-14', sizes('rds:mysql:db.', RDS_MYSQL_UNDATED)],
  [CLOUDWISE, '2026-10-02', sizes('elasticache:redis:cache.', ELASTICACHE_REDIS)],
  // AWS lists each of these at four fifths of Redis.
  [CLOUDWISE, '2026-10-02', sizes('elasticache:valkey:cache.', ELASTICACHE_REDIS, 0.8)],
  [
    INFRACOST,
    '2026-05-03',
    {
      'rds:postgres:db.t3.large': 0.145,
      'rds:aurora-mysql:db.t3.large': 0.164,
      'rds:aurora-postgresql:db.t3.large': 0.164,
      'rds:storage:gp2': 0.115,
      'rds:storage:gp3': 0.115,
      'rds:storage:gp3:iops': 0.02,
      'rds:storage:io1': 0.125,
      'rds:storage:io1:iops': 0.1,
      'rds:storage:standard': 0.1,
    },
  ],
  [INFRACOST, '2025-03-05', { 'rds:serverless': 0.12, 'rds:serverless:io-optimized': 0.16 }],
  [
    INFRACOST,
    '2024-07-01',
    {
      'ebs:gp2': 0.1,
      'ebs:gp3': 0.08,
      'ebs:gp3:iops': 0.005,
      'ebs:gp3:throughput': 0.04,
      'ebs:io1': 0.125,
      'ebs:io1:iops': 0.065,
      'ebs:io2': 0.125,
      'ebs:io2:iops': 0.065,
      'ebs:st1': 0.045,
      'ebs:sc1': 0.015,
      'ebs:standard': 0.05,
      'elb:application': 0.0225,
      'elb:network': 0.0225,
      'elb:classic': 0.025,
      'kms:key': 1,
      'secrets:secret': 0.4,
      'route53:zone': 0.5,
      'cloudwatch:alarm': 0.1,
      'cloudwatch:dashboard': 3,
    },
  ],
  [
    PRICING_PAGES,
    '2025-11-04',
    {
      'vpc:nat-gateway': 0.045,
      'vpc:public-ip': 0.005,
      'vpc:endpoint': 0.01,
      'vpc:transit-attachment': 0.05,
      'vpc:vpn': 0.05,
      'eks:cluster': 0.1,
      'fargate:vcpu': 0.04048,
      'fargate:memory': 0.004445,
      'fargate:vcpu:arm': 0.03238,
      'fargate:memory:arm': 0.00356,
    },
  ],
];

/** What the portal knows before its first refresh. */
export const BUILT_IN_RATES: Rate[] = GROUPS.flatMap(([source, asOf, prices]) =>
  Object.entries(prices).map(([key, price]) => ({
    region: HOME_REGION,
    key,
    price,
    source,
    asOf,
    origin: 'built_in',
  })),
);
