/** As AWS's own calculator has it. */
export const HOURS_PER_MONTH = 730;

/** The region of the built-in rates, which stand in for those that another region lacks. */
export const HOME_REGION = 'us-east-1';

/** The strongest first. */
export const RATE_ORIGINS = ['admin', 'aws', 'built_in'] as const;
export type RateOrigin = (typeof RATE_ORIGINS)[number];

export interface Rate {
  region: string;
  key: string;
  /** In USD for its key's unit. */
  price: number;
  origin: RateOrigin;
  source: string;
  /** A day, such as `2026-07-20`. */
  asOf: string;
}

const SIZE = String.raw`[a-z][a-z0-9-]*(\.[a-z0-9-]+)+`;

/** Every key that an estimate can ask for. */
const KEYS: [pattern: string, unit: string][] = [
  [`ec2:${SIZE}(:windows)?`, 'hour'],
  ['ebs:(gp2|gp3|io1|io2|st1|sc1|standard)', 'GB-month'],
  ['ebs:(gp3|io1|io2):iops', 'IOPS-month'],
  ['ebs:gp3:throughput', 'MiB/s-month'],
  ['rds:storage:(gp2|gp3|io1|io2|standard)', 'GB-month'],
  ['rds:storage:(gp3|io1|io2):iops', 'IOPS-month'],
  ['rds:storage:gp3:throughput', 'MiB/s-month'],
  ['rds:serverless(:io-optimized)?', 'ACU-hour'],
  [String.raw`rds:[a-z0-9-]+:db\.${SIZE}(:io-optimized|:byol)?`, 'hour'],
  [String.raw`elasticache:(redis|valkey|memcached):cache\.${SIZE}`, 'hour'],
  ['elb:(application|network|gateway|classic)', 'hour'],
  ['vpc:(nat-gateway|public-ip|endpoint|transit-attachment|vpn)', 'hour'],
  ['eks:cluster', 'hour'],
  ['fargate:vcpu(:arm)?', 'vCPU-hour'],
  ['fargate:memory(:arm)?', 'GB-hour'],
  ['kms:key|secrets:secret|route53:zone|cloudwatch:(alarm|dashboard)', 'month'],
  ['type:[a-z0-9_@-]+(::[a-z0-9_@-]+){1,3}', 'hour'],
];
const UNITS = KEYS.map(([pattern, unit]) => ({ pattern: new RegExp(`^(${pattern})$`), unit }));

const MAX_KEY_LENGTH = 200;

/** Absent for text that is no key. */
export function unitOf(key: string): string | undefined {
  if (key.length > MAX_KEY_LENGTH) return undefined;
  return UNITS.find(({ pattern }) => pattern.test(key))?.unit;
}

export function hourlyPriceOf({ key, price }: Pick<Rate, 'key' | 'price'>): number {
  return unitOf(key)?.endsWith('month') ? price / HOURS_PER_MONTH : price;
}

/** Engines whose sizes cost about what another's do. One with a licence fee has no such relative. */
const RELATIVES: [key: RegExp, relative: string, name: string][] = [
  [/^rds:(mariadb|postgres|aurora-mysql|aurora-postgresql):(?=[^:]+$)/, 'rds:mysql:', 'MySQL'],
  [/^elasticache:(memcached|valkey):/, 'elasticache:redis:', 'Redis'],
];

/** Where to look for a key's rate, the best first, and what to say of each stand-in. */
export function candidatesFor(
  region: string,
  key: string,
): { region: string; key: string; standIn?: string }[] {
  const [pattern, relative = '', name] = RELATIVES.find(([each]) => each.test(key)) ?? [];
  return [...new Set([region, HOME_REGION])].flatMap((from) => {
    const where = from === region ? '' : ` in ${from}`;
    const own = { region: from, key, standIn: where ? `At the rate${where}` : undefined };
    if (!pattern) return own;
    const standIn = `At the rate of ${name}${where}`;
    return [own, { region: from, key: key.replace(pattern, relative), standIn }];
  });
}

export const KEY_RULE =
  'That is no key of a rate. Give one such as ec2:t3.micro, ebs:gp3, rds:postgres:db.t4g.small or type:AWS::MSK::Cluster.';

export const MAX_PRICE = 100_000;
export const PRICE_RULE = 'Give a price in US dollars from 0 to 100000, such as 0.0104.';

export const ORIGIN_LABELS: Record<RateOrigin, string> = {
  admin: 'Edited',
  aws: 'From AWS',
  built_in: 'Built in',
};
