import { startFaultProxy } from './fault-proxy';

/** A product in the form of GetProducts' answers, with a reserved term beside its own. */
function product(servicecode, productFamily, attributes, usd, unit = 'Hrs') {
  const term = (USD) => ({
    priceDimensions: {
      'SKU.JRTCKXETXF.6YS6EN2CT7': {
        unit,
        beginRange: '0',
        endRange: 'Inf',
        pricePerUnit: { USD },
      },
    },
  });
  return {
    serviceCode: servicecode,
    product: {
      productFamily,
      attributes: {
        servicecode,
        regionCode: 'eu-west-2',
        locationType: 'AWS Region',
        ...attributes,
      },
    },
    terms: {
      OnDemand: { 'SKU.JRTCKXETXF': term(usd.toFixed(10)) },
      Reserved: { R: term('0.001') },
    },
  };
}

function instance(instanceType, usd, more = {}) {
  const usual = {
    ...{ instanceType, usagetype: `EUW2-BoxUsage:${instanceType}`, operatingSystem: 'Linux' },
    ...{ tenancy: 'Shared', preInstalledSw: 'NA', capacitystatus: 'Used' },
    ...{ licenseModel: 'No License required', marketoption: 'OnDemand' },
  };
  return product('AmazonEC2', 'Compute Instance', { ...usual, ...more }, usd);
}

function database(databaseEngine, usagetype, usd, more = {}) {
  const usual = { instanceType: 'db.t3.xlarge', licenseModel: 'No license required' };
  const attributes = {
    ...usual,
    deploymentOption: 'Single-AZ',
    databaseEngine,
    usagetype,
    ...more,
  };
  return product('AmazonRDS', 'Database Instance', attributes, usd);
}

const cache = (usagetype, usd, more = {}) =>
  product(
    ...['AmazonElastiCache', 'Cache Instance'],
    { usagetype, instanceType: 'cache.t4g.micro', cacheEngine: 'Valkey', ...more },
    usd,
  );

/** The figures are made up. Those of 9 are what must not be taken for a rate. */
// prettier-ignore
const PRODUCTS = [
  instance('t3.micro', 0.0118),
  instance('t3.large', 0.0944),
  instance('m5.large', 0.111),
  instance('t3.micro', 0.021, { operatingSystem: 'Windows' }),
  instance('t3.micro', 9, { preInstalledSw: 'SQL Web' }),
  instance('t3.micro', 9, { tenancy: 'Dedicated' }),
  instance('t3.micro', 9, { regionCode: 'eu-west-3' }),
  instance('p5.48xlarge', 0),
  database('PostgreSQL', 'EUW2-InstanceUsage:db.t3.xl', 0.33),
  database('PostgreSQL', 'EUW2-Multi-AZUsage:db.t3.xl', 9, { deploymentOption: 'Multi-AZ' }),
  database('Aurora MySQL', 'EUW2-InstanceUsage:db.t3.xl', 0.4),
  database('Aurora MySQL', 'EUW2-InstanceUsageIOOptimized:db.t3.xl', 0.52),
  database('Oracle', 'EUW2-InstanceUsage:db.t3.xl', 0.31, { databaseEdition: 'Standard Two', licenseModel: 'Bring your own license' }),
  cache('EUW2-NodeUsage:cache.t4g.micro', 0.0144),
  cache('EUW2-ExtendedSupportYr3-NodeUsage:cache.t4g.micro', 9),
  cache('EUW2-NodeUsage:cache.t4g.micro', 9, { locationType: 'AWS Outposts' }),
  product('AmazonEC2', 'Storage', { usagetype: 'EUW2-EBS:VolumeUsage.gp3', volumeApiName: 'gp3' }, 0.0928, 'GB-Mo'),
  product('AmazonEC2', 'Provisioned Throughput', { usagetype: 'EUW2-EBS:VolumeP-Throughput.gp3' }, 47.104, 'GiBps-mo'),
  product('AmazonEC2', 'NAT Gateway', { usagetype: 'EUW2-NatGateway-Hours' }, 0.05),
  product('AmazonEC2', 'NAT Gateway', { usagetype: 'EUW2-NatGateway-Bytes' }, 9, 'GB'),
  product('AWSELB', 'Load Balancer-Application', { usagetype: 'EUW2-LoadBalancerUsage' }, 0.02646),
  product('AWSELB', 'Load Balancer-Application', { usagetype: 'EUW2-TS-LoadBalancerUsage' }, 9),
  product('AmazonVPC', undefined, { usagetype: 'EUW2-PublicIPv4:InUseAddress' }, 0.005),
  product('AmazonEKS', 'Compute', { usagetype: 'EUW2-AmazonEKS-Hours:perCluster', operation: 'CreateOperation' }, 0.1, 'Hours'),
];
const PAGE_SIZE = 2;

export const pricingReply = (answer, status = 200) => ({
  status,
  type: 'application/x-amz-json-1.1',
  body: JSON.stringify(answer),
});

/** Stands in for AWS's Pricing API, and passes every other call on to a simulator. */
export async function startPriceList(simulatorUrl: string) {
  const proxy = await startFaultProxy(simulatorUrl);
  proxy.spoil('GetProducts', ({ body }) => {
    const { ServiceCode, Filters, NextToken = 0 } = JSON.parse(body);
    const matching = PRODUCTS.filter(
      ({ serviceCode, product: { attributes, productFamily } }) =>
        serviceCode === ServiceCode &&
        Filters.every(({ Field, Value }) => ({ ...attributes, productFamily })[Field] === Value),
    );
    const end = Number(NextToken) + PAGE_SIZE;
    return pricingReply({
      FormatVersion: 'aws_v1',
      PriceList: matching.slice(end - PAGE_SIZE, end).map((each) => JSON.stringify(each)),
      NextToken: end < matching.length ? String(end) : undefined,
    });
  });
  return proxy;
}
