import { clsx } from 'clsx';
import { shortType } from '@/components/catalog/services';
import type { Estimate, EstimateLine } from '@/lib/contracts/cost';
import { dollars, fineDollars } from '@/lib/domain/cost/dollars';
import type { Pricing } from '@/lib/domain/cost/price';
import { beyondTheSum, hasNoFigure, PRICING_LABELS } from '@/lib/domain/cost/wording';
import { remarksOn, WHAT_IS_LEFT_OUT } from '@/lib/domain/cost/wording';
import { HOUR, writeDuration } from '@/lib/domain/typed-time';
import { counted } from '@/lib/domain/words';

const FIGURE = 'pl-3 text-right align-top whitespace-nowrap tabular-nums';

interface Props {
  estimate: Estimate;
  /** Without it there is only the price per hour. */
  leaseSeconds?: number | null;
}

/** Fits a side panel as well as a page. It brings its own padding. */
export function EstimateTable({ estimate, leaseSeconds }: Props) {
  const hours = leaseSeconds ? leaseSeconds / HOUR : undefined;
  const free = estimate.lines.filter(({ pricing }) => pricing === 'free');
  const charged = estimate.lines
    .filter(({ pricing }) => pricing !== 'free')
    .sort((one, other) => weightOf(other) - weightOf(one));
  const beyond = beyondTheSum(estimate);
  return (
    <div className="text-dense">
      <div
        role="group"
        aria-label="Estimate by resource"
        tabIndex={0}
        className="relative max-h-[26rem] overflow-y-auto px-4 -outline-offset-2"
      >
        <table className="w-full text-left">
          <thead className="sticky top-0 bg-surface text-xs text-muted">
            <tr className="*:h-8 *:align-middle *:font-medium">
              <th scope="col">Resource</th>
              <th scope="col" className={FIGURE}>
                Per hour
              </th>
              {leaseSeconds ? (
                <th scope="col" className={FIGURE}>
                  For {writeDuration(leaseSeconds)}
                </th>
              ) : null}
            </tr>
          </thead>
          {charged.map((line, index) => (
            <LineRows key={index} line={line} hours={hours} />
          ))}
          <tfoot className="sticky bottom-0 bg-surface">
            <tr className="font-medium shadow-[0_-1px_var(--color-line)] *:py-2">
              <th scope="row" className="font-medium">
                Estimated total
                {beyond && !hasNoFigure(estimate) && (
                  <span className="block text-xs font-normal text-muted">plus {beyond}</span>
                )}
              </th>
              <Figures
                hourly={hasNoFigure(estimate) ? null : estimate.hourly}
                pricing={estimate.unpriced > 0 ? 'unpriced' : 'usage'}
                hours={hours}
              />
            </tr>
          </tfoot>
        </table>
      </div>
      <div className="space-y-1.5 border-t px-4 py-2.5 text-xs text-muted">
        {estimate.asleepHourly < estimate.hourly && (
          <p>Asleep, about {fineDollars(estimate.asleepHourly)} an hour.</p>
        )}
        {free.length > 0 && (
          <details>
            <summary className="rounded-xs">{counted(free.length, 'free resource')}</summary>
            <p className="pt-1 wrap-anywhere">{free.map(({ resource }) => resource).join(', ')}</p>
          </details>
        )}
        <p>
          {WHAT_IS_LEFT_OUT}
          {estimate.ratesAsOf && <> Rates of {estimate.ratesAsOf} or later.</>}
        </p>
      </div>
    </div>
  );
}

/** What is not known comes first, and then the dearest. */
function weightOf({ pricing, hourly }: EstimateLine): number {
  return pricing === 'unpriced' ? Number.MAX_VALUE : (hourly ?? -1);
}

function LineRows({ line, hours }: { line: EstimateLine; hours?: number }) {
  return (
    <tbody className="border-t [&>tr:last-child>*]:pb-2">
      <tr className="*:pt-2">
        <th scope="rowgroup" className="font-normal wrap-anywhere">
          <span className="font-medium">{line.resource}</span>{' '}
          <span className="sr-only">{shortType(line.resourceType)}</span>
        </th>
        <Figures {...line} hours={hours} />
      </tr>
      {line.parts.map((part, index) => (
        <tr key={index} className="text-xs text-muted *:pt-0.5">
          <td className="wrap-anywhere" colSpan={line.parts.length > 1 ? 1 : hours ? 3 : 2}>
            {part.what}
            {remarksOn(part) && <i className="block">{remarksOn(part)}</i>}
          </td>
          {line.parts.length > 1 && <Figures {...part} hours={hours} />}
        </tr>
      ))}
    </tbody>
  );
}

function Figures(props: { hourly: number | null; pricing: Pricing; hours?: number }) {
  const { hourly, pricing, hours } = props;
  if (hourly === null)
    return (
      <td
        colSpan={hours ? 2 : 1}
        className={clsx(FIGURE, pricing === 'unpriced' && 'text-warning')}
      >
        {pricing !== 'priced' && PRICING_LABELS[pricing]}
      </td>
    );
  return (
    <>
      <td className={FIGURE}>{fineDollars(hourly)}</td>
      {hours && <td className={FIGURE}>{dollars(hourly * hours)}</td>}
    </>
  );
}
