import { fewOf, groupBy } from '@/lib/domain/collections';
import { dollars, fineDollars } from '@/lib/domain/cost/dollars';
import { HOUR, writeDuration } from '@/lib/domain/typed-time';
import type { Blind, Footprint } from './footprint';
import { allows, fits } from './patterns';
import { limitsSetIn, phraseOf, type LimitName, type Limits, type Rule } from './rule';
import { namesOfSize } from './sizes';

export const ACTIONS = ['launch', 'update', 'extend'] as const;
export type Action = (typeof ACTIONS)[number];

/** What is asked for. */
export interface Request {
  action: Action;
  footprint: Footprint;
  hourly: number;
  /** What has an hourly price that is not known. */
  unpriced: Blind[];
  /** How long it would run from now on, in seconds. Null is for ever. */
  seconds: number | null;
  /** False where the lease stays as it is. */
  setsLease: boolean;
}

/** What those whom a limit covers use already: `holder` is a person, a team or a target. */
export type Use = { holder: string; used: number; adds: number };
export type Usage = Partial<Record<LimitName, Use[]>>;

export type Breach = {
  limit: LimitName | 'unevaluated' | 'everyRequest';
  /** It holds no secret. */
  message: string;
  input?: string;
};

type Fault = { fact: string; input?: string };
type Check = (limits: Required<Limits>, request: Request, usage: Use[]) => Fault[];

const few = (names: string[]) => fewOf(names, 'conjunction');
const be = (names: string[]) => `${few(names)} ${names.length > 1 ? 'are' : 'is'}`;

const countTaken = ({ holder, used }: Use) => `${holder} has ${used}`;
const budgetTaken = ({ holder, used }: Use) => `${holder} has spent or committed ${dollars(used)}`;

function overCount(most: number, usage: Use[]): Fault[] {
  return usage
    .filter(({ used, adds }) => used + adds > most)
    .map((use) => ({ fact: countTaken(use) }));
}

const CHECKS: Record<LimitName, Check> = {
  resourceTypes({ resourceTypes }, { footprint }) {
    const barred = footprint.parts.filter(({ type }) => !allows(resourceTypes, type));
    const names = [...groupBy(barred, ({ type }) => type)].map(
      ([type, parts]) => `${type} (${few(parts.map(({ path }) => path))})`,
    );
    return names.length > 0 ? [{ fact: `this has ${few(names)}` }] : [];
  },
  instanceSizes({ instanceSizes, trusted }, { footprint }) {
    const barred = footprint.parts.flatMap(({ path, type, sizes = [] }) =>
      sizes
        .filter(({ name }) =>
          name === null ? !isTrusted(trusted, type) : !allows(instanceSizes, ...namesOfSize(name)),
        )
        .map((size) => ({ ...size, path })),
    );
    return [...groupBy(barred, ({ name }) => name)].map(([name, uses]) => {
      const paths = [...new Set(uses.map(({ path }) => path))];
      const fact =
        name === null ? `only AWS can tell the size of ${few(paths)}` : `${be(paths)} ${name}`;
      return { fact, input: uses.find(({ input }) => input)?.input };
    });
  },
  requiredTags({ requiredTags }, { footprint }) {
    return requiredTags.flatMap((tag) => {
      const [, key, pattern] = /^([^=]*)(?:=(.*))?$/s.exec(tag) ?? [];
      const isMet = ([name, value]: [string, string | null]) =>
        name === key &&
        (pattern === undefined ? value?.trim() !== '' : value !== null && fits(pattern, value));
      const paths = footprint.parts.flatMap(({ path, tags }) =>
        tags && !tags.some(isMet) ? path : [],
      );
      return paths.length > 0 ? { fact: `${be(paths)} without ${tag}` } : [];
    });
  },
  longestLease({ longestLease }, { seconds, setsLease }) {
    if (!setsLease || (seconds !== null && seconds <= longestLease)) return [];
    return [
      { fact: `this one ${seconds === null ? 'has no end' : `is ${writeDuration(seconds)}`}` },
    ];
  },
  maxPerPerson: ({ maxPerPerson }, _request, usage) => overCount(maxPerPerson, usage),
  maxPerTeam: ({ maxPerTeam }, _request, usage) => overCount(maxPerTeam, usage),
  maxPerTarget: ({ maxPerTarget }, _request, usage) => overCount(maxPerTarget, usage),
  maxHourlyCost: ({ maxHourlyCost }, { hourly }) =>
    hourly > maxHourlyCost ? [{ fact: `this costs ${fineDollars(hourly)}` }] : [],
  maxLeaseCost({ maxLeaseCost }, { hourly, seconds }) {
    if (seconds === null) return hourly > 0 ? [{ fact: 'this one has no end' }] : [];
    const cost = (hourly * seconds) / HOUR;
    return cost > maxLeaseCost ? [{ fact: `this one costs ${dollars(cost)}` }] : [];
  },
  monthlyBudget: ({ monthlyBudget }, _request, usage) =>
    usage
      .filter(({ used, adds }) => adds > 0 && used + adds > monthlyBudget)
      .map((use) => ({ fact: `${budgetTaken(use)}, to which this adds ${dollars(use.adds)}` })),
};

/** What is in use already of a rule's quotas and budget, in sentences. */
export function usageLines(usage: Usage): string[] {
  const lines = Object.entries(usage).flatMap(([limit, uses]) =>
    uses.map(limit === 'monthlyBudget' ? budgetTaken : countTaken),
  );
  return lines.length > 0 ? [`So far, ${lines.join('; ')}.`] : [];
}

const COST_LIMITS: LimitName[] = ['maxHourlyCost', 'maxLeaseCost', 'monthlyBudget'];
const TEMPLATE_LIMITS: LimitName[] = [
  'resourceTypes',
  'instanceSizes',
  'requiredTags',
  ...COST_LIMITS,
];

const isTrusted = (trusted: string[], name: string) =>
  trusted.some((pattern) => fits(pattern, name));

/** All that a request does against one rule. A rule without limits covers every request. */
export function judge(
  rule: Pick<Rule, 'name' | 'limits'>,
  request: Request,
  usage: Usage = {},
): Breach[] {
  const names = limitsSetIn(rule.limits);
  const subject = `The guardrail ${rule.name}`;
  if (names.length === 0)
    return [{ limit: 'everyRequest', message: `${subject} covers every such request.` }];

  const limits = { trusted: [], ...rule.limits } as Required<Limits>;
  const breaches: Breach[] = names.flatMap((limit) =>
    CHECKS[limit](limits, request, usage[limit] ?? []).map(({ fact, input }) => ({
      limit,
      message: `${subject} allows ${phraseOf(limits, limit)}, and ${fact}.`,
      ...(input && { input }),
    })),
  );
  const doubts = [
    ['evaluate', TEMPLATE_LIMITS, request.footprint.blind],
    ['price', COST_LIMITS, request.unpriced],
  ] as const;
  for (const [verb, concerned, blind] of doubts) {
    const untrusted = blind.filter(({ name }) => !isTrusted(limits.trusted, name));
    if (untrusted.length === 0 || !names.some((name) => concerned.includes(name))) continue;
    const what = few(untrusted.map(({ description }) => description));
    breaches.push({
      limit: 'unevaluated',
      message: `${subject} cannot be checked, since the portal cannot ${verb} ${what}.`,
    });
  }
  return breaches;
}
