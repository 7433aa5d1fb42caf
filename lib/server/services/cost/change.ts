import type { CostChange, Estimate } from '@/lib/contracts/cost';

const totalOf = ({ hourly, unpriced, usagePriced }: Estimate) => ({
  hourly,
  unpriced,
  usagePriced,
});

/** Without `before` it is that of a launch. */
export function costChangeOf(before: Estimate | undefined, after: Estimate): CostChange {
  const old = figuresOf(before);
  const wanted = figuresOf(after);
  const lines = [...new Set([...wanted.keys(), ...old.keys()])].map((resource) => ({
    resource,
    before: old.get(resource) ?? null,
    after: wanted.get(resource) ?? null,
  }));
  return {
    before: before ? totalOf(before) : null,
    after: totalOf(after),
    lines: lines.filter((line) => JSON.stringify(line.before) !== JSON.stringify(line.after)),
  };
}

function figuresOf(estimate: Estimate | undefined) {
  const charged = estimate?.lines.filter(({ pricing }) => pricing !== 'free');
  return new Map(charged?.map(({ resource, pricing, hourly }) => [resource, { pricing, hourly }]));
}
