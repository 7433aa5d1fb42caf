import { Option, type Command } from 'commander';
import { GROUPINGS, type Grouping } from '@/lib/domain/cost/report';
import { environmentArgument, examples, jsonOption } from '../arguments';
import { addSupposedLaunch, type SupposedLaunch } from '../launch/options';
import { environmentCostLines, launchEstimateLines, reportLines } from '../output/cost';
import { printCsv } from '../output/csv';
import { refusal } from '../problems';
import { remote, type Portal } from '../remote';
import { addRates } from './rates';

type EstimateOptions = SupposedLaunch & { ttl?: string };

type ReportOptions = { by?: Grouping } & Partial<
  Record<'tag' | 'month' | 'from' | 'to', string> & Record<'simulated' | 'real' | 'csv', boolean>
>;

export function addCost(program: Command): void {
  const cost = program
    .command('cost')
    .summary('Estimate and report costs, and keep the rates')
    .description('Estimate what launches and environments cost, and keep the rates')
    .addHelpText('after', examples('cost estimate web-server --ttl 2d', 'cost report --by owner'));

  addSupposedLaunch(cost.command('estimate'))
    .description('Estimate what a launch would cost, by resource')
    .option('--ttl <duration>', "the lease, such as 8h (default: the blueprint's)")
    .addOption(jsonOption('the estimate'))
    .addHelpText('after', examples('cost estimate web-server --input InstanceType=t4g.small'))
    .action(remote(estimate));

  cost
    .command('show')
    .description('Estimate what an environment costs now, and has cost so far')
    .addArgument(environmentArgument())
    .addOption(jsonOption('the estimate'))
    .addHelpText('after', examples('cost show demo'))
    .action(
      remote(async ({ api, show }, ref: string) =>
        show(await api.getEnvironmentCost({ params: { ref } }), (found) =>
          environmentCostLines(ref, found),
        ),
      ),
    );

  cost
    .command('report')
    .description("Report estimated spend: everybody's for an admin, and else your own")
    .addOption(new Option('--by <group>', 'what to group by (default: team)').choices(GROUPINGS))
    .option('--tag <key>', "group by this tag of the resources, and not by the blueprints' tags")
    .addOption(new Option('--month <month>', 'such as 2026-03').conflicts(['from', 'to']))
    .option('--from <day>', 'the first day, in UTC (default: the first of the month)')
    .option('--to <day>', 'the last day (default: today)')
    .option('--simulated', 'what ran on simulators (default: if nothing else ever has)')
    .addOption(new Option('--real', 'what ran in AWS').conflicts('simulated'))
    .addOption(new Option('--csv', 'print it as CSV').conflicts('json'))
    .addOption(jsonOption('the report'))
    .addHelpText(
      'after',
      examples('cost report --by blueprint', 'cost report --tag CostCenter --month 2026-03 --csv'),
    )
    .action(remote(report));

  addRates(cost);
}

async function estimate({ api, show }: Portal, slug: string, options: EstimateOptions) {
  const { target, version, preset, input: inputs, ttl } = options;
  const found = await api.estimateLaunch({
    params: { slug },
    body: { target, version, preset, inputs, ttl },
  });
  if (found.findings.length > 0)
    throw refusal('invalid_input', 'These inputs cannot be launched.', found.findings);
  show(found, launchEstimateLines);
}

async function report({ api, show }: Portal, options: ReportOptions) {
  const { tag, by = tag ? 'tag' : undefined, month, from, to } = options;
  const simulated = options.simulated ? 'true' : options.real ? 'false' : undefined;
  const query = { by, tag, month, from, to, simulated } as const;
  if (options.csv) await printCsv(await api.downloadSpend({ query }));
  else show(await api.getSpend({ query }), reportLines);
}
