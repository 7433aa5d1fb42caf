import { shortHash } from '@/lib/domain/blueprint/launched-version';
import { fineDollars } from '@/lib/domain/cost/dollars';
import { roughly } from '@/lib/domain/duration';
import { writeDuration } from '@/lib/domain/typed-time';

export interface Difference {
  label: string;
  before: string | null;
  after: string | null;
}

export type AskedInput = {
  name: string;
  label: string;
  value: string;
};

interface Asked {
  reason: string | null;
  terms: {
    blueprint: { slug: string; version: number; hash: string };
    /** Older requests did not keep them. */
    inputs?: AskedInput[];
    seconds: number | null;
    setsLease?: boolean;
    allowsAny?: boolean;
    estimate: { hourly: number };
  };
  createdAt: Date;
}

const SLACK_MS = 60_000;

/** What an approver who has read one request has yet to learn of the next. Secrets are masked in both. */
export function differencesBetween(earlier: Asked, later: Asked): Difference[] {
  const compare = (label: string, read: (asked: Asked) => string | null) => ({
    label,
    before: read(earlier),
    after: read(later),
  });
  const inputs =
    earlier.terms.inputs && later.terms.inputs
      ? [...later.terms.inputs, ...earlier.terms.inputs]
      : [];
  return [
    compare(
      'Blueprint',
      ({ terms: { blueprint } }) =>
        `${blueprint.slug} v${blueprint.version} (${shortHash(blueprint.hash)})`,
    ),
    ...inputs
      .filter(({ name }, index) => inputs.findIndex((each) => each.name === name) === index)
      .map(({ name, label }) =>
        compare(
          label,
          ({ terms }) => terms.inputs?.find((each) => each.name === name)?.value ?? null,
        ),
      ),
    ...(keepsSameEnd(earlier, later) ? [] : [compare('Lease', leaseIn)]),
    compare('May replace without asking', ({ terms }) => (terms.allowsAny ? 'yes' : 'no')),
    compare('Estimated cost', ({ terms }) => `${fineDollars(terms.estimate.hourly)} an hour`),
    compare('Reason', ({ reason }) => reason),
  ].filter(({ before, after }) => before !== after);
}

function leaseIn({ terms: { seconds, setsLease } }: Asked): string {
  if (seconds === null) return 'no expiry';
  return setsLease === false ? `${roughly(seconds * 1000)} left` : writeDuration(seconds);
}

/** A lease that has only run on is no difference. */
function keepsSameEnd(earlier: Asked, later: Asked): boolean {
  const endOf = ({ terms: { setsLease, seconds }, createdAt }: Asked) =>
    setsLease === false && seconds !== null ? Number(createdAt) + seconds * 1000 : NaN;
  return Math.abs(endOf(earlier) - endOf(later)) < SLACK_MS;
}
