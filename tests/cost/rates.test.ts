import { afterAll, beforeAll, expect, it } from 'vitest';
import { startSimulator } from '@/lib/simulator';
import { commandLine } from '../cli/run';
import { pricingReply, startPriceList } from '../support/price-list';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { PRICED_FILES } from './support';

const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });
const { succeed } = commandLine(() => ({
  STACKLEASE_URL: portal.url,
  STACKLEASE_TOKEN: portal.token,
}));
const simulator = await startSimulator();
const priceList = await startPriceList(simulator.url);
const region = 'eu-west-2';

beforeAll(async () => {
  await portal.api.putBlueprint({ params: { slug: 'priced' }, body: { files: PRICED_FILES } });
  await portal.api.putTarget({
    params: { name: 'london' },
    body: { region, endpoint: priceList.url },
  });
});
afterAll(() => {
  priceList.close();
  return simulator.close();
});

const refresh = (body = {}) => portal.api.refreshRates({ body: { target: 'london', ...body } });
const estimate = () =>
  portal.api.estimateLaunch({ params: { slug: 'priced' }, body: { target: 'london' } });
const prices = async () =>
  Object.fromEntries(
    (await portal.api.listRates({ query: { region } })).items.map(({ key, price }) => [key, price]),
  );

it("reads a region's rates from the Pricing API, through throttling, and keeps an edit", async () => {
  expect((await estimate()).standIns).toBe(2);
  expect(await succeed(`cost rates set EC2:T3.Micro $0,007 --region ${region}`)).toBe(
    'ec2:t3.micro in eu-west-2 is $0.007 per hour.\n',
  );
  void priceList.spoilOnce('GetProducts', () =>
    pricingReply({ __type: 'ThrottlingException', Message: 'Rate exceeded' }, 400),
  );
  expect(await succeed('cost rates refresh london')).toMatch(
    /^Read 15 rates for eu-west-2: 15 new, 0 changed\. .* in force: 1\. AWS listed nothing for Aurora/,
  );
  expect(await prices()).toEqual({
    'ec2:t3.micro': 0.007,
    'ec2:t3.micro:windows': 0.021,
    'ec2:t3.large': 0.0944,
    'ec2:m5.large': 0.111,
    'rds:postgres:db.t3.xlarge': 0.33,
    'rds:aurora-mysql:db.t3.xlarge': 0.4,
    'rds:aurora-mysql:db.t3.xlarge:io-optimized': 0.52,
    'rds:oracle-se2:db.t3.xlarge:byol': 0.31,
    'elasticache:valkey:cache.t4g.micro': 0.0144,
    'ebs:gp3': 0.0928,
    'ebs:gp3:throughput': 0.046,
    'vpc:nat-gateway': 0.05,
    'vpc:public-ip': 0.005,
    'elb:application': 0.02646,
    'eks:cluster': 0.1,
  });
  expect(await estimate()).toMatchObject({ standIns: 0, hourly: 0.02128 });
  expect(await succeed(`cost rates --edited --region ${region}`)).toMatch(/Edited, list \$0\.0118/);

  const params = { region, key: 'ec2:t3.micro' };
  expect((await portal.api.resetRate({ params })).rate).toMatchObject({
    price: 0.0118,
    origin: 'aws',
  });
  const [reset] = await portal.sql(`SELECT details FROM "AuditEntry" WHERE action = 'rate.reset'`);
  expect(reset.details).toMatchObject({ before: { price: 0.007 }, after: { price: 0.0118 } });
});

it.each([
  [{ __type: 'AccessDeniedException', Message: 'No.' }, 400, 'pricing:GetProducts'],
  [{ PriceList: ['{"product":'] }, 200, 'not known'],
])('loses nothing when AWS answers %o halfway', async (answer, status, words) => {
  const before = await portal.sql('SELECT xmin::text, * FROM "Rate"');
  const mend = priceList.spoil('GetProducts', ({ body }) =>
    body.includes('AWSELB') ? pricingReply(answer, status) : pricingReply({ PriceList: [] }),
  );
  expect((await problemOf(refresh()).finally(mend)).detail).toContain(words);
  expect(await portal.sql('SELECT xmin::text, * FROM "Rate"')).toEqual(before);
});

it('says why there is nothing to refresh from', async () => {
  expect((await problemOf(refresh({ target: 'local' }))).detail).toContain('has no price list');
  expect((await problemOf(refresh({ region: 'xx-none-1' }))).detail).toContain('lists no prices');
});

it('prices a type that it has no model for at the rate that an admin gives it', async () => {
  const files = { 'template.yaml': 'Resources: { Stream: { Type: AWS::Kinesis::Stream } }' };
  const params = { slug: 'stream' };
  await portal.api.putBlueprint({ params, body: { files } });
  const { lines } = await portal.api.estimateLaunch({ params, body: {} });
  expect(lines).toMatchObject([{ pricing: 'unpriced', hourly: null }]);
  const { key } = lines[0].parts[0];
  await portal.api.putRate({ params: { region: 'us-east-1', key }, body: { price: 0.015 } });
  expect(await portal.api.estimateLaunch({ params, body: { ttl: '2h' } })).toMatchObject({
    ...{ unpriced: 0, leaseTotal: 0.03 },
  });
});

it.each([
  ['t3.micro', 1, 'no key of a rate'],
  ['ebs:gp3', -1, 'from 0 to'],
  ['ebs:gp3', '2 euros', 'from 0 to'],
])('refuses the rate %s at %s', async (key, price, words) => {
  const problem = await problemOf(portal.api.putRate({ params: { region, key }, body: { price } }));
  expect(problem.detail).toContain(words);
});
