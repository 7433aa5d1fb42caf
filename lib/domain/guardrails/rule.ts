import { dollars, fineDollars } from '@/lib/domain/cost/dollars';
import { writeDuration } from '@/lib/domain/typed-time';
import { counted } from '@/lib/domain/words';
import { sidesOf } from './patterns';

export const EFFECTS = ['refuse', 'approval'] as const;
export type Effect = (typeof EFFECTS)[number];

/** Money is in US dollars, and the lease in seconds. */
export type Limits = {
  resourceTypes?: string[];
  instanceSizes?: string[];
  /** `Key`, or `Key=pattern`. */
  requiredTags?: string[];
  longestLease?: number;
  maxPerPerson?: number;
  maxPerTeam?: number;
  maxPerTarget?: number;
  maxHourlyCost?: number;
  maxLeaseCost?: number;
  monthlyBudget?: number;
  /** Transforms, template URLs and resource types that pass though they cannot be evaluated or priced. */
  trusted?: string[];
};

export type LimitName = Exclude<keyof Limits, 'trusted'>;

export interface Rule {
  name: string;
  /** An empty list covers all. */
  targets: string[];
  teams: string[];
  blueprints: string[];
  limits: Limits;
  effect: Effect;
  approvers: string[];
  note: string | null;
}

export const listed = (items: readonly string[], type: Intl.ListFormatType = 'conjunction') =>
  new Intl.ListFormat('en-GB', { type }).format(items);

function selection(what: string, patterns: string[]): string {
  const { allowed, excluded } = sidesOf(patterns);
  if (allowed.length === 0) return `any ${what} but ${listed(excluded)}`;
  const but = excluded.length > 0 ? `, but not ${listed(excluded, 'disjunction')}` : '';
  return `only the ${what}${allowed.length > 1 ? 's' : ''} ${listed(allowed)}${but}`;
}

const environments = (count: number) => `at most ${counted(count, 'environment')}`;

/** Each follows "allows". */
const PHRASES: { [Name in LimitName]: (value: Required<Limits>[Name]) => string } = {
  resourceTypes: (patterns) => selection('resource type', patterns),
  instanceSizes: (patterns) => selection('instance size', patterns),
  requiredTags: (tags) => `only resources that are tagged ${listed(tags)}`,
  longestLease: (seconds) => `a lease of at most ${writeDuration(seconds)}`,
  maxPerPerson: (count) => `${environments(count)} for each person`,
  maxPerTeam: (count) => `${environments(count)} for each team`,
  maxPerTarget: (count) => `${environments(count)} on a target`,
  maxHourlyCost: (amount) => `at most an estimated ${fineDollars(amount)} an hour`,
  maxLeaseCost: (amount) => `at most an estimated ${dollars(amount)} for a lease`,
  monthlyBudget: (amount) => `an estimated ${dollars(amount)} a month`,
};

const LIMIT_NAMES = Object.keys(PHRASES) as LimitName[];

export function limitsSetIn(limits: Limits): LimitName[] {
  return LIMIT_NAMES.filter((name) => limits[name] !== undefined);
}

export function phraseOf<Name extends LimitName>(limits: Limits, name: Name): string {
  return PHRASES[name](limits[name] as Required<Limits>[Name]);
}

/** Each of a rule's limits in words. */
export function allowsOf({ limits, teams }: Pick<Rule, 'limits' | 'teams'>): string[] {
  const whose = ` for each ${teams.length > 0 ? 'team' : 'target'}`;
  return limitsSetIn(limits).map(
    (name) => phraseOf(limits, name) + (name === 'monthlyBudget' ? whose : ''),
  );
}

/** Whether one request uses up what another could have had. */
export function isShared({ maxPerPerson, maxPerTeam, maxPerTarget, monthlyBudget }: Limits) {
  return [maxPerPerson, maxPerTeam, maxPerTarget, monthlyBudget].some((each) => each !== undefined);
}

export function coverageOf({
  targets,
  teams,
  blueprints,
}: Pick<Rule, 'targets' | 'teams' | 'blueprints'>) {
  return [
    blueprints.length > 0 ? listed(blueprints) : 'Every blueprint',
    `on ${targets.length > 0 ? listed(targets) : 'every target'}`,
    `for ${teams.length > 0 ? `members of ${listed(teams)}` : 'everyone'}`,
  ].join(' ');
}

export function approversOf({ approvers }: { approvers: string[] }): string {
  return approvers.length > 0
    ? `a member of ${listed(approvers, 'disjunction')}, or an admin`
    : 'an admin';
}

export function consequenceOf(
  rule: Pick<Rule, 'effect' | 'approvers'> & { allows: string[] },
): string {
  if (rule.effect === 'refuse') return 'Anything else is refused.';
  const what = rule.allows.length > 0 ? 'Anything else' : 'Every launch, update and extension';
  return `${what} needs a yes from ${approversOf(rule)}.`;
}
