import type { Command } from 'commander';
import { onOneBlueprint } from '@/lib/cli/arguments';
import { section, table } from '@/lib/cli/output/layout';
import { remote } from '@/lib/cli/remote';
import { rateLabel, secondsLabel } from '@/lib/client/timeline';
import type { Insights } from '@/lib/contracts/forecasts';
import { counted } from '@/lib/domain/words';

export function addInsights(blueprint: Command): void {
  onOneBlueprint(blueprint, 'insights', "Show how a blueprint's launches went (admins)")
    .option('--simulated', 'those on simulators, though there are real ones')
    .action(
      remote(async ({ api, show }, slug: string, { simulated }: { simulated?: boolean }) => {
        show(
          await api.getInsights({
            params: { slug },
            query: { simulated: simulated ? 'true' : undefined },
          }),
          describe,
        );
      }),
    );
}

function describe(insights: Insights): string[] {
  const { slug, simulated, launches, successRate, versions, slowestResources, commonestCauses } =
    insights;
  if (launches === 0) return [`No launch of ${slug} has ended yet.`];
  const tableOf: typeof table = (items, cells) => (items.length > 0 ? table(items, cells) : []);
  const spread = {
    median: ({ medianSeconds }: Pick<Insights, 'medianSeconds'>) => secondsLabel(medianSeconds),
    p95: ({ p95Seconds }: Pick<Insights, 'p95Seconds'>) => secondsLabel(p95Seconds),
  };
  return [
    `${slug}: ${launches} ${simulated ? 'simulated' : 'real'} ${launches === 1 ? 'launch' : 'launches'}, with a success rate of ${rateLabel(successRate)}`,
    ...section(
      'By version',
      tableOf(versions, {
        version: ({ version }) => `${version}`,
        launches: (each) => `${each.launches}`,
        success: (each) => rateLabel(each.successRate),
        ...spread,
      }),
    ),
    ...section(
      'Slowest resources',
      tableOf(slowestResources, {
        resource: ({ id }) => id,
        type: ({ resourceType }) => resourceType,
        ...spread,
      }),
    ),
    ...section(
      'Commonest causes',
      tableOf(commonestCauses, {
        failed: ({ count }) => counted(count, 'time'),
        resource: ({ resource }) => resource ?? '(the stack)',
        kind: ({ kind }) => kind,
        'latest reason': ({ latest }) => latest.reason,
      }),
    ),
  ];
}
