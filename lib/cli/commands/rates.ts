import { Option, type Command } from 'commander';
import { allPages } from '@/lib/client/api';
import { MAX_PAGE_SIZE } from '@/lib/contracts/common';
import { HOME_REGION } from '@/lib/domain/cost/rates';
import { refreshSentence } from '@/lib/domain/cost/wording';
import { examples, targetArgument } from '../arguments';
import { rateLines, rateSentence } from '../output/cost';
import { warn } from '../output/print';
import { reference } from '../parsers';
import { remote } from '../remote';

type Where = { region: string };

export function addRates(cost: Command): void {
  const rates = cost
    .command('rates')
    .description('See, edit and refresh the rate table (admins)')
    .addHelpText(
      'after',
      examples(
        'cost rates list t4g --region eu-west-1',
        'cost rates set ec2:t3.micro 0.0075 --source "Savings plan"',
        'cost rates refresh sandbox',
      ),
    );
  const inRegion = (name: string, description: string, isDefault = false) =>
    rates
      .command(name, { isDefault })
      .description(description)
      .addOption(new Option('--region <code>', 'whose rates').default(HOME_REGION));

  inRegion('list', "List a region's rates", true)
    .argument('[words...]', 'words that the key must have')
    .option('--edited', 'only those that admins have set')
    .action(
      remote(async ({ api, show }, words: string[], options: Where & { edited?: boolean }) => {
        const { region, edited } = options;
        const origin = edited ? 'admin' : undefined;
        const query = { region, origin, search: words.join(' '), limit: MAX_PAGE_SIZE } as const;
        const found = await allPages((cursor) => api.listRates({ query: { ...query, cursor } }));
        show(found, (all) => (all.length > 0 ? rateLines(all) : `No such rates in ${region}.`));
      }),
    );

  inRegion('set', 'Set a rate, which no refresh changes')
    .argument('<key>', 'such as ec2:t3.micro, or type:AWS::MSK::Cluster', reference)
    .argument('<price>', "in US dollars for the key's unit")
    .option('--source <text>', 'where the figure is from')
    .action(
      remote(async (portal, key: string, price: string, options: Where & { source?: string }) => {
        const { region, source } = options;
        const request = { params: { region, key }, body: { price, source } };
        const saved = await portal.api.putRate(request);
        const { items } = await portal.api.listRates({
          query: { region: HOME_REGION, search: saved.key },
        });
        const isListed = [saved, ...items].some(
          (rate) => rate.key === saved.key && (rate.origin !== 'admin' || rate.listPrice !== null),
        );
        if (!isListed && !saved.key.startsWith('type:'))
          warn('No price list has this key. Is it spelt right?');
        portal.show(saved, rateSentence);
      }),
    );

  inRegion('reset', 'Take an edit back')
    .argument('<key>', "the rate's key", reference)
    .action(
      remote(async ({ api, show }, key: string, { region }: Where) =>
        show(await api.resetRate({ params: { region, key } }), ({ rate }) =>
          rate ? rateSentence(rate) : `${region} has no rate of its own for that.`,
        ),
      ),
    );

  rates
    .command('refresh')
    .description("Read a region's rates from AWS's Pricing API, with a target's credentials")
    .addArgument(targetArgument())
    .option('--region <code>', "whose rates (default: the target's)")
    .action(
      remote(async ({ api, show }, target: string, { region }: Partial<Where>) =>
        show(await api.refreshRates({ body: { target, region } }), refreshSentence),
      ),
    );
}
