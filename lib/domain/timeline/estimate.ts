import { percentile, sumBy } from '@/lib/domain/collections';
import { isTaskType } from '@/lib/domain/hosts/task';
import { STACK_RESOURCE_TYPE } from '@/lib/domain/lifecycle/stack-status';
import { isCustomResource } from '@/lib/domain/template/signals';
import {
  hasTypicalTime,
  typicalSeconds,
  type Operation,
} from '@/lib/domain/template/typical-times';

export type Work = Operation | 'update';

export const BASES = ['blueprint', 'type', 'table'] as const;
export type Basis = (typeof BASES)[number];

/** How one task went. For a stack, the work is only what is left after its last resource. */
export type Sample = {
  /** From when all that it needs was done. AWS can start early, so this can be negative. */
  waitMs: number;
  workMs: number;
};

export type Estimate = Sample & {
  /** Past this, it has stalled. */
  slowMs: number;
  basis: Basis;
};

/** Recent samples: of this blueprint's resources by path, and of anyone's by kind. */
export interface History {
  byPath: ReadonlyMap<string, Sample[]>;
  byKind: ReadonlyMap<string, Sample[]>;
}

export const NO_HISTORY: History = { byPath: new Map(), byKind: new Map() };
export const STACK_OVERHEAD = {
  root: 'root stack',
  nested: 'nested stack',
  named: 'named stack',
  task: 'task on hosts',
};

/** What CloudFormation takes to move on from one thing to the next. */
const HANDOVER_MS = 1000;
/** What the portal takes to ask for an operation, and again to learn of its end. */
const PORTAL_MS = 300;
/** A guess for a nested stack whose template is at a URL. */
const UNSEEN_STACK_MS = 180_000;

/** A guess for a step or a probe. A simulator, which has another pace, runs none. */
const UNSEEN_TASK_MS = 60_000;

/** A stall is so many times the usual time, and so much more than it. Worse guesses get more room. */
const PATIENCE: Record<Basis | 'unlisted', { times: number; graceMs: number }> = {
  blueprint: { times: 2, graceMs: 60_000 },
  type: { times: 3, graceMs: 120_000 },
  table: { times: 3, graceMs: 120_000 },
  unlisted: { times: 3, graceMs: 600_000 },
};
const LEAST_GRACE_MS = 5000;

interface Subject {
  path: string;
  kind: string;
  resourceType: string;
  awaitsSignal?: boolean;
}

export function estimate(
  subject: Subject,
  operation: Work,
  history: History,
  pace: number,
): Estimate {
  const own = history.byPath.get(subject.path) ?? [];
  const samples = own.length > 0 ? own : (history.byKind.get(subject.kind) ?? []);
  const basis = own.length > 0 ? 'blueprint' : samples.length > 0 ? 'type' : 'table';
  const listed = fromTable(subject, operation, pace);
  const times = samples.map(({ workMs }) => workMs);
  const workMs =
    (basis === 'blueprint' ? steadyMean(times) : percentile(times, 0.5)) ?? listed.workMs;

  const { resourceType: type } = subject;
  const isGuess = basis === 'table' && !hasTypicalTime(type) && !isCustomResource(type);
  const { times: factor, graceMs } = PATIENCE[isGuess ? 'unlisted' : basis];
  const grace = Math.max(graceMs * pace, LEAST_GRACE_MS);
  return {
    waitMs: Math.round(steadyMean(own.map(({ waitMs }) => waitMs)) ?? listed.waitMs),
    workMs: Math.round(workMs),
    slowMs: Math.round(
      Math.max(workMs * factor, workMs + grace, (percentile(times, 0.9) ?? 0) * 1.25),
    ),
    basis,
  };
}

function fromTable(
  { kind, resourceType, awaitsSignal }: Subject,
  operation: Work,
  pace: number,
): Sample {
  const handover = HANDOVER_MS * pace;
  if (kind === STACK_OVERHEAD.root || kind === STACK_OVERHEAD.named)
    return { waitMs: PORTAL_MS, workMs: handover + PORTAL_MS };
  if (kind === STACK_OVERHEAD.task) return { waitMs: PORTAL_MS, workMs: 0 };
  if (isTaskType(resourceType)) return { waitMs: 0, workMs: pace === 1 ? UNSEEN_TASK_MS : 0 };
  if (kind === STACK_RESOURCE_TYPE) return { waitMs: handover, workMs: UNSEEN_STACK_MS * pace };
  if (kind === STACK_OVERHEAD.nested) return { waitMs: handover, workMs: 5 * handover };
  // A change in place can take as long as making the thing, as when an instance has to restart.
  const seconds =
    operation === 'update'
      ? typicalSeconds(resourceType, 'create')
      : typicalSeconds(resourceType, operation, awaitsSignal);
  return { waitMs: handover, workMs: seconds * 1000 * pace };
}

/** A few runs give a better mean than median, once the freaks among them are left out. */
function steadyMean(values: number[]): number | undefined {
  const median = percentile(values, 0.5);
  if (median === undefined) return undefined;
  const usual = values.filter((value) => Math.abs(value - median) <= Math.abs(median) / 2);
  return sumBy(usual, (value) => value) / usual.length;
}
