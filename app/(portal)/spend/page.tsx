import { ChartColumn } from 'lucide-react';
import type { Metadata } from 'next';
import { queryOf, type PageProps } from '@/app/search-params';
import { DailyChart } from '@/components/cost/daily-chart';
import { DownloadSpend } from '@/components/cost/download-spend';
import { SpendFilters } from '@/components/cost/spend-filters';
import { SpendTable } from '@/components/cost/spend-table';
import { BudgetMeters } from '@/components/guardrails/budget-meter';
import { SimulatedBadge } from '@/components/ui/badge';
import { Banner } from '@/components/ui/banner';
import { EmptyState } from '@/components/ui/empty-state';
import { Figure, Figures } from '@/components/ui/figures';
import { periodLabel } from '@/components/ui/format';
import { PageHeader } from '@/components/ui/page-header';
import { Panel } from '@/components/ui/panel';
import { TabLinks } from '@/components/ui/tab-links';
import { withQuery, type UrlQuery } from '@/components/ui/url';
import { spendQuerySchema, type SpendReport } from '@/lib/contracts/spend';
import { dollars } from '@/lib/domain/cost/dollars';
import { dayOf, monthStart, withoutFigure } from '@/lib/domain/cost/report';
import { WHAT_IS_LEFT_OUT } from '@/lib/domain/cost/wording';
import { counted } from '@/lib/domain/words';
import { faultOf } from '@/lib/server/http/fault';
import { pageContext } from '@/lib/server/http/page';
import type { Context } from '@/lib/server/services/context';
import { getSpend } from '@/lib/server/services/cost/report';
import { listBudgets } from '@/lib/server/services/guardrails/budgets';

export const metadata: Metadata = { title: 'Estimated spend' };

export default async function SpendPage(props: PageProps) {
  const context = await pageContext();
  const [{ report, query, fault }, { items }] = await Promise.all([
    reportFor(context, await queryOf(props)),
    listBudgets(context),
  ]);
  const { by, tag, from, to, simulated, tagKeys, total } = report;
  const budgets = items.filter((budget) => budget.simulated === simulated);
  return (
    <>
      <PageHeader title="Estimated spend" badges={simulated && <SimulatedBadge />}>
        {report.scope === 'own' ? 'Your environments' : 'Every environment'}, deleted and sleeping
        ones included. {WHAT_IS_LEFT_OUT}
      </PageHeader>
      <TabLinks
        label="Where"
        tabs={[false, true].map((is) => ({
          label: is ? 'Simulated, never billed' : 'In AWS',
          href: withQuery('/spend', { ...query, simulated: String(is) }),
          current: is === simulated,
        }))}
      />
      <div className="space-y-4">
        {budgets.length > 0 && (
          <Panel
            title="Budgets this month"
            aside="Committed is what running leases will still cost"
          >
            <div className="p-4">
              <BudgetMeters budgets={budgets} withGuardrail />
            </div>
          </Panel>
        )}
        <SpendFilters {...{ by, tag, from, to, tagKeys, query }} periods={usualPeriods()} />
        {fault && <Banner tone="warning" title={`${fault} This is the present month instead.`} />}
        {total.environments === 0 ? (
          <EmptyState icon={ChartColumn} title="Nothing ran">
            No environment was up {simulated ? 'on a simulator' : 'in AWS'} from{' '}
            {periodLabel(report)}.
          </EmptyState>
        ) : (
          <>
            <Totals {...report} />
            {total.amount > 0 && <DailyChart report={report} />}
            <SpendTable report={report} />
          </>
        )}
      </div>
    </>
  );
}

/** A period that cannot be reported gets its reason, and the usual report. */
async function reportFor(context: Context, query: UrlQuery) {
  const { data, error } = spendQuerySchema.safeParse(query);
  let fault = error?.issues[0]?.message;
  try {
    if (data) return { report: await getSpend(context, data), query };
  } catch (thrown) {
    fault = faultOf(thrown);
  }
  const { by = 'team', simulated } = data ?? {};
  return { report: await getSpend(context, { by, simulated }), query: { by }, fault };
}

function usualPeriods() {
  const start = (months: number) => dayOf(monthStart(new Date(), months));
  return [
    { label: 'This month', query: {} },
    { label: 'Last month', query: { month: start(-1).slice(0, 7) } },
    { label: '12 months', query: { from: start(-11) } },
  ];
}

function Totals({ total, by, tag, from, to, simulated }: SpendReport) {
  return (
    <Panel
      title={periodLabel({ from, to })}
      aside={<DownloadSpend {...{ by, tag, from, to, simulated }} />}
    >
      <Figures>
        <Figure label="Estimated total">
          {total.amount > 0 ? dollars(total.amount) : withoutFigure(total)}
        </Figure>
        {total.asleep > 0 && <Figure label="Of that, while asleep">{dollars(total.asleep)}</Figure>}
        <Figure label="Environments">{total.environments.toLocaleString('en')}</Figure>
      </Figures>
      {total.unpriced > 0 && (
        <p className="border-t px-4 py-2.5 text-dense text-warning">
          {counted(total.unpriced, 'environment')} had unpriced resources, which are not in these
          figures.
        </p>
      )}
    </Panel>
  );
}
