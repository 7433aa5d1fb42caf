import { groupBy } from '@/lib/domain/collections';

export interface ResourceState {
  logicalId: string;
  /** Empty until AWS gives it one. */
  physicalId: string;
  resourceType: string;
  status: string;
  reason: string | null;
  /** Whether the stack has made it, and not imported it or failed to. */
  created: boolean;
  /** The job that last changed it. */
  jobId: string;
  updatedAt: Date;
}

export type ResourceEvent = Omit<ResourceState, 'created'>;

/** A stack's resources after some events: one entry for each physical id ever seen. */
export function applyResourceEvents(
  before: readonly ResourceState[],
  events: readonly ResourceEvent[],
): ResourceState[] {
  const byLogicalId: Map<string, ResourceState[]> = groupBy(before, ({ logicalId }) => logicalId);
  for (const event of events) {
    const known = byLogicalId.get(event.logicalId) ?? [];
    const same = sameResource(known, event);
    const created =
      Boolean(same?.created) ||
      event.status === 'CREATE_COMPLETE' ||
      (!same && isReplacement(known, event));
    const latest = same && same.updatedAt > event.updatedAt ? same : event;
    const physicalId = event.physicalId || (same?.physicalId ?? '');
    const others = known.filter((resource) => resource !== same && resource.physicalId !== '');
    byLogicalId.set(event.logicalId, [...others, { ...latest, physicalId, created }]);
  }
  return [...byLogicalId.values()].flat();
}

/** A resource's first events come without its physical id, also when an update adds it again. */
function sameResource(known: readonly ResourceState[], { physicalId, status }: ResourceEvent) {
  const exact = known.find((resource) => resource.physicalId === physicalId);
  if (exact || physicalId) return exact ?? known.find((resource) => resource.physicalId === '');
  const last = known.at(-1);
  const isAddedAgain = status === 'CREATE_IN_PROGRESS' && last?.status.startsWith('DELETE');
  return isAddedAgain ? undefined : last;
}

/** The events of a replacement say UPDATE, and only its new id tells that the stack has made it. */
function isReplacement(known: readonly ResourceState[], { status, reason }: ResourceEvent) {
  const isMade = status === 'UPDATE_COMPLETE' || /^Resource creation Initiated/.test(reason ?? '');
  return known.length > 0 && status.startsWith('UPDATE') && isMade;
}

/** Whether it is the one that its stack has now, and not one that was removed or replaced. */
export function isPresent({
  status,
  physicalId,
}: Pick<ResourceState, 'status' | 'physicalId'>): boolean {
  return physicalId !== '' && !/^DELETE_|^UNKNOWN$/.test(status);
}

export interface Progress {
  done: number;
  total: number;
}

export function launchProgress(planned: number, resources: readonly ResourceState[]): Progress {
  const count = (some: readonly ResourceState[]) => new Set(some.map((r) => r.logicalId)).size;
  return {
    done: count(resources.filter((resource) => resource.created)),
    total: Math.max(planned, count(resources)),
  };
}

/** CloudFormation has let go of a resource, by deleting it or by leaving it behind. */
export const FINISHED_STATUSES = ['DELETE_COMPLETE', 'DELETE_SKIPPED'];

export function isFinished({ status }: ResourceState): boolean {
  return FINISHED_STATUSES.includes(status);
}

/** Counts only what was still there when the teardown began. */
export function teardownProgress(jobId: string, resources: readonly ResourceState[]): Progress {
  const done = resources.filter(
    (resource) => isFinished(resource) && resource.jobId === jobId,
  ).length;
  return { done, total: done + resources.filter((resource) => !isFinished(resource)).length };
}

export function updateProgress(
  jobId: string,
  planned: number,
  resources: readonly ResourceState[],
): Progress {
  const touched = resources.filter((resource) => resource.jobId === jobId);
  const count = (some: readonly ResourceState[]) => new Set(some.map((r) => r.logicalId)).size;
  return {
    done: count(touched.filter(({ status }) => /_(COMPLETE|SKIPPED)$/.test(status))),
    total: Math.max(planned, count(touched)),
  };
}
