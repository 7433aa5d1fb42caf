import type { CostChange, EnvironmentCost, Estimate, LaunchEstimate } from '@/lib/contracts/cost';
import type { ListedRate } from '@/lib/contracts/rates';
import type { SpendReport } from '@/lib/contracts/spend';
import { dollars, exactDollars, fineDollars } from '@/lib/domain/cost/dollars';
import { ORIGIN_LABELS } from '@/lib/domain/cost/rates';
import { groupingLabel, howItIsSplit, isSplit, withoutFigure } from '@/lib/domain/cost/report';
import { changeSentence, figureLabel, hasNoFigure, remarksOn } from '@/lib/domain/cost/wording';
import { totalLabel, WHAT_IS_LEFT_OUT } from '@/lib/domain/cost/wording';
import { HOUR, writeDuration } from '@/lib/domain/typed-time';
import { columns, fields, table } from './layout';
import { color } from './print';

const simulatedNote = (simulated: boolean) => (simulated ? ' (Simulated)' : '');

export function resourceLines({ lines, ratesAsOf }: Estimate, leaseSeconds?: number): string[] {
  const parts = lines.flatMap(({ resource, parts }) =>
    parts.map((part, index) => ({ ...part, resource: index === 0 ? resource : '' })),
  );
  const free = lines.filter(({ pricing }) => pricing === 'free').map(({ resource }) => resource);
  const forLease = leaseSeconds && {
    [`for ${writeDuration(leaseSeconds)}`]: ({ hourly }: { hourly: number | null }) =>
      hourly === null ? '' : dollars((hourly * leaseSeconds) / HOUR),
  };
  const rows = table(parts, {
    resource: ({ resource }) => resource,
    charge: ({ what }) => what,
    'per hour': figureLabel,
    ...forLease,
    note: remarksOn,
  });
  return [
    ...(parts.length > 0 ? ['', ...rows] : []),
    ...(free.length > 0 ? ['', `Free: ${free.join(', ')}`] : []),
    '',
    color.dim(`${WHAT_IS_LEFT_OUT}${ratesAsOf ? ` Rates of ${ratesAsOf} or later.` : ''}`),
  ];
}

export function launchEstimateLines(estimate: LaunchEstimate): string[] {
  const { slug, version, target, simulated, leaseSeconds, hourly, asleepHourly } = estimate;
  return [
    color.bold(`Estimated cost of ${slug} v${version} on ${target}${simulatedNote(simulated)}`),
    ...fields([
      ['Awake', totalLabel(estimate)],
      ['Asleep', asleepHourly < hourly ? `${fineDollars(asleepHourly)} an hour` : null],
      [
        `For ${writeDuration(leaseSeconds)}`,
        hasNoFigure(estimate) ? null : dollars(estimate.leaseTotal),
      ],
    ]),
    ...resourceLines(estimate, leaseSeconds),
  ];
}

export function environmentCostLines(name: string, cost: EnvironmentCost): string[] {
  const { now, spent, remaining, estimate } = cost;
  const state = now?.asleep ? ' (asleep)' : '';
  return [
    color.bold(`Estimated cost of ${name}${simulatedNote(cost.simulated)}`),
    ...fields([
      ['Now', now && totalLabel({ ...estimate, ...now }) + state],
      ['Spent so far', spent === 0 && hasNoFigure(estimate) ? null : dollars(spent)],
      ['Rest of the lease', remaining ? dollars(remaining) : null],
    ]),
    ...resourceLines(estimate),
  ];
}

export function costChangeLines(cost: CostChange | undefined): string[] {
  if (!cost) return [];
  const rows = cost.lines.map(({ resource, before, after }) => [
    resource,
    cost.before ? `${figureLabel(before)} -> ${figureLabel(after)}` : figureLabel(after),
  ]);
  return [changeSentence(cost), ...columns(rows)];
}

export function reportLines(report: SpendReport): string[] {
  const { from, to, simulated, scope, total, rows } = report;
  const whose = scope === 'own' ? 'Your estimated' : 'Estimated';
  const heading = `${whose} spend from ${from} to ${to}, UTC${simulatedNote(simulated)}`;
  if (rows.length === 0) return [color.bold(heading), 'Nothing ran.'];
  type Row = (typeof rows)[number];
  const sum = { ...total, key: null, label: 'Total', inFull: 0 };
  const orBlank = (amount: number) => (amount > 0 ? dollars(amount) : '');
  return [
    color.bold(heading),
    ...table([...rows, sum], {
      [groupingLabel(report)]: ({ key, label }) =>
        key && key !== label ? `${label} (${key})` : label,
      estimate: (row) => orBlank(row.amount) || withoutFigure(row),
      asleep: ({ asleep }) => orBlank(asleep),
      ...(isSplit(report) && { 'in full': ({ inFull }: Row) => orBlank(inFull) }),
      environments: ({ environments, unpriced }) =>
        `${environments}${unpriced > 0 ? `, ${unpriced} with unpriced resources` : ''}`,
    }),
    '',
    color.dim([WHAT_IS_LEFT_OUT, howItIsSplit(report)].filter(Boolean).join(' ')),
  ];
}

export function rateSentence({ key, region, price, unit }: ListedRate): string {
  return `${key} in ${region} is ${exactDollars(price)} per ${unit}.`;
}

export function rateLines(rates: ListedRate[]): string[] {
  return table(rates, {
    key: ({ key }) => key,
    price: ({ price }) => exactDollars(price),
    per: ({ unit }) => unit,
    origin: ({ origin, listPrice }) =>
      ORIGIN_LABELS[origin] + (listPrice === null ? '' : `, list ${exactDollars(listPrice)}`),
    'as of': ({ asOf }) => asOf,
    source: ({ source }) => source,
  });
}
