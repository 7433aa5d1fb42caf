import { clsx } from 'clsx';
import { scaleLinear } from 'd3-scale';
import { dayLabel } from '@/components/ui/format';
import { Panel } from '@/components/ui/panel';
import { Table, Td, Th } from '@/components/ui/table';
import type { SpendReport } from '@/lib/contracts/spend';
import { dollars, exactDollars } from '@/lib/domain/cost/dollars';
import { fillOf, seriesOf } from './series';

const MAX_LABELS = 5;

export function DailyChart({ report }: { report: SpendReport }) {
  const { days } = report;
  const series = seriesOf(report);
  const peak = days.reduce((most, day) => (day.amount > most.amount ? day : most));
  const scale = scaleLinear([0, peak.amount], [0, 100]).nice(4);
  const ticks = scale.ticks(4).map((at) => ({ at, label: exactDollars(at).replace(/\.00$/, '') }));
  const labelEvery = Math.ceil(days.length / MAX_LABELS);
  return (
    <Panel title="Estimated spend by day" aside="UTC">
      <div
        role="img"
        aria-label={`A bar for each day. The most was ${dollars(peak.amount)}, on ${dayLabel(peak.day)}. The table below has every figure.`}
        className="flex gap-2 px-4 pt-6 pb-8 text-xs text-muted tabular-nums"
      >
        <div className="relative grid">
          {ticks.map(({ at, label }) => (
            <span key={at} className="contents">
              <span className="invisible col-1 row-1">{label}</span>
              <span
                className="absolute right-0 translate-y-1/2"
                style={{ bottom: `${scale(at)}%` }}
              >
                {label}
              </span>
            </span>
          ))}
        </div>
        <div className="relative flex h-48 min-w-0 flex-1">
          {ticks.map(({ at }) => (
            <div
              key={at}
              className="absolute inset-x-0 border-t"
              style={{ bottom: `${scale(at)}%` }}
            />
          ))}
          {days.map(({ day, amount, parts }, index) => (
            <div
              key={day}
              title={`${dayLabel(day)}: ${dollars(amount)}`}
              className="relative flex min-w-0 flex-1 flex-col-reverse items-center hover:bg-ink/5"
            >
              {parts.map((part, place) =>
                part > 0 ? (
                  <div
                    key={place}
                    className={clsx('w-3/4 max-w-16', fillOf(place))}
                    style={{ height: `${scale(part)}%` }}
                  />
                ) : null,
              )}
              {index % labelEvery === 0 && (
                <span className="absolute -bottom-6 whitespace-nowrap">{dayLabel(day)}</span>
              )}
            </div>
          ))}
        </div>
      </div>
      <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1 px-4 pb-3 text-dense">
        {series.map((label, place) => (
          <li key={place} className="flex min-w-0 items-center gap-1.5 wrap-anywhere">
            <span className={clsx('size-3 shrink-0 rounded-xs', fillOf(place))} />
            {label}
          </li>
        ))}
      </ul>
      <DailyTable days={days} series={series} />
    </Panel>
  );
}

function DailyTable({ days, series }: Pick<SpendReport, 'days'> & { series: string[] }) {
  return (
    <details className="border-t text-dense">
      <summary className="px-4 py-2.5 text-muted -outline-offset-2">As a table</summary>
      <div
        role="group"
        aria-label="Days"
        tabIndex={0}
        className="max-h-96 overflow-auto tabular-nums -outline-offset-2 [&_td]:py-1.5 [&_td]:whitespace-nowrap"
      >
        <Table
          label="Estimated spend by day"
          head={['Day', ...series, 'Total'].map((label, place) => (
            <Th key={place} className={place > 0 ? 'text-right' : undefined}>
              {label}
            </Th>
          ))}
        >
          {days.map(({ day, amount, parts }) => (
            <tr key={day}>
              <Td>{day}</Td>
              {[...parts, amount].map((part, place) => (
                <Td key={place} className="text-right">
                  {part > 0 ? dollars(part) : '–'}
                </Td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </details>
  );
}
