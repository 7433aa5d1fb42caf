import { afterAll } from 'vitest';
import { startPriceList } from '@/tests/support/price-list';

export function costCases({ portal, simulator, server }) {
  const rate = { params: { region: 'us-east-1', key: 'ec2:t3.micro' } };
  let priceList;
  afterAll(() => priceList?.close());

  return {
    endpoints: {
      estimateLaunch: { rule: 'anyone', request: { params: { slug: 'web-server' }, body: {} } },
      getEnvironmentCost: { rule: 'view', request: server },
      getSpend: { rule: 'anyone' },
      downloadSpend: { rule: 'anyone' },
      listRates: { rule: 'admin' },
      putRate: { rule: 'admin', request: { ...rate, body: { price: 1 } }, audit: 'rate.set' },
      resetRate: { rule: 'admin', request: rate, audit: 'rate.reset' },
      refreshRates: {
        rule: 'admin',
        async request() {
          priceList = await startPriceList(simulator.url);
          await portal.api.putTarget({
            params: { name: 'prices' },
            body: { region: 'eu-west-2', endpoint: priceList.url },
          });
          return { body: { target: 'prices' } };
        },
        audit: 'rate.refresh',
      },
    },
    pages: { '/spend': 'anyone', '/rates': 'admin' },
    open: [],
  };
}
