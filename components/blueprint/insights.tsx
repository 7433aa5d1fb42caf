import { ChartGantt } from 'lucide-react';
import { shortType } from '@/components/catalog/services';
import { SimulatedBadge } from '@/components/ui/badge';
import { EmptyState } from '@/components/ui/empty-state';
import { Figure, Figures } from '@/components/ui/figures';
import { Link } from '@/components/ui/link';
import { Panel, PanelNote } from '@/components/ui/panel';
import { Table, Td, Th } from '@/components/ui/table';
import { rateLabel, secondsLabel } from '@/lib/client/timeline';
import type { Insights } from '@/lib/contracts/forecasts';
import { counted } from '@/lib/domain/words';

const FIGURE = 'text-right whitespace-nowrap tabular-nums max-sm:pl-0';

export function InsightsView({ insights }: { insights: Insights }) {
  const { slug, simulated, launches } = insights;
  return (
    <div className="space-y-4">
      <p className="flex flex-wrap items-center gap-x-2 text-muted">
        {simulated && <SimulatedBadge />}
        {simulated ? 'Launches on simulators.' : 'Launches on real targets.'}
        <Link href={`/blueprints/${slug}/insights?simulated=${!simulated}`} className="link">
          Show the {simulated ? 'real' : 'simulated'} ones
        </Link>
      </p>
      {launches === 0 ? (
        <EmptyState icon={ChartGantt} title="No such launch has ended yet">
          Durations, the success rate, slow resources and causes of failure appear after the first.
        </EmptyState>
      ) : (
        <>
          <Totals insights={insights} />
          <div className="grid items-start gap-4 lg:grid-cols-2">
            <Versions versions={insights.versions} />
            <Slowest resources={insights.slowestResources} />
          </div>
          <Causes causes={insights.commonestCauses} />
        </>
      )}
    </div>
  );
}

function Totals({ insights }: { insights: Insights }) {
  return (
    <div className="card">
      <Figures>
        <Figure label="Launches">{insights.launches.toLocaleString('en')}</Figure>
        <Figure label="Success rate">{rateLabel(insights.successRate)}</Figure>
        <Figure label="Median duration">{secondsLabel(insights.medianSeconds)}</Figure>
        <Figure label="95th percentile">{secondsLabel(insights.p95Seconds)}</Figure>
      </Figures>
    </div>
  );
}

function headings(first: string, ...figures: string[]) {
  return (
    <>
      <Th>{first}</Th>
      {figures.map((figure) => (
        <Th key={figure} className={FIGURE}>
          {figure}
        </Th>
      ))}
    </>
  );
}

function Versions({ versions }: Pick<Insights, 'versions'>) {
  return (
    <Panel title="By version">
      <Table
        label="Launches by version"
        head={headings('Version', 'Launches', 'Success', 'Median', 'p95')}
      >
        {versions.map(({ version, launches, successRate, medianSeconds, p95Seconds }) => (
          <tr key={version}>
            <Td className="font-medium">v{version}</Td>
            <Td className={FIGURE}>{launches}</Td>
            <Td className={FIGURE}>{rateLabel(successRate)}</Td>
            <Td className={FIGURE}>{secondsLabel(medianSeconds)}</Td>
            <Td className={FIGURE}>{secondsLabel(p95Seconds)}</Td>
          </tr>
        ))}
      </Table>
    </Panel>
  );
}

function Slowest({ resources }: { resources: Insights['slowestResources'] }) {
  const longest = resources[0]?.medianSeconds || 1;
  return (
    <Panel title="Slowest resources">
      {resources.length === 0 ? (
        <PanelNote>No resource has been timed.</PanelNote>
      ) : (
        <Table label="Slowest resources" head={headings('Resource', 'Median', 'p95')}>
          {resources.map(({ id, resourceType, medianSeconds, p95Seconds }) => (
            <tr key={id + resourceType}>
              <Td className="w-full py-2!">
                {id} <span className="ml-1 text-xs text-muted">{shortType(resourceType)}</span>
                <div
                  className="mt-1 h-1 min-w-1 rounded-full bg-accent"
                  style={{ width: `${(100 * (medianSeconds ?? 0)) / longest}%` }}
                />
              </Td>
              <Td className={FIGURE}>{secondsLabel(medianSeconds)}</Td>
              <Td className={FIGURE}>{secondsLabel(p95Seconds)}</Td>
            </tr>
          ))}
        </Table>
      )}
    </Panel>
  );
}

function Causes({ causes }: { causes: Insights['commonestCauses'] }) {
  return (
    <Panel title="Commonest causes of failure">
      {causes.length === 0 && <PanelNote>No launch has failed.</PanelNote>}
      <ul className="divide-y">
        {causes.map(({ kind, resource, explanation, count, latest }) => (
          <li key={`${kind} ${resource}`} className="space-y-1 px-4 py-3 wrap-anywhere">
            <p className="flex flex-wrap justify-between gap-x-4">
              <b className="font-medium">
                {resource ?? 'The stack'}, {counted(count, 'time')}
              </b>
              <Link
                href={`/environments/${latest.environmentId}?job=${latest.job}`}
                className="link text-dense"
              >
                Open the latest
              </Link>
            </p>
            {explanation && <p className="text-dense">{explanation}</p>}
            <p className="line-clamp-2 font-mono text-xs text-muted">{latest.reason}</p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
