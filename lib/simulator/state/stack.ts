import { randomUUID } from 'node:crypto';
import type { ChangeSet } from './change-set';
import type { DriftDetection } from './drift';
import { bringsSecret, toRecord } from './journal';
import type { Region } from './region';
import type { Storage } from './storage';
import type { Change, Resource, ResourceStatus, Slot } from './types';
import type { StackEvent, StackState, StackStatus, Use } from './types';

export const STACK_JOURNAL_PREFIX = 'stack-';
const KEPT_DETECTIONS = 10;

/** An event, and its resource as it was then. */
export type PastEvent = StackEvent & { resource?: Resource };

/** What is stored in one record with a change of status. */
export type Alongside = Pick<StackEvent, 'detail'> &
  Pick<Change, 'former' | 'changeSets' | 'removedChangeSets'>;

/** A stack's state, which changes only by what has been written to its journal. */
export class Stack {
  /** By logical id. */
  readonly resources = new Map<string, Resource>();
  /** What updates have replaced or removed, by `formerId`. */
  readonly formerResources = new Map<string, Resource>();
  /** By id, oldest first. */
  readonly changeSets = new Map<string, ChangeSet>();
  /** The latest few, oldest first. */
  readonly detections: DriftDetection[] = [];
  /** Oldest first. */
  readonly events: PastEvent[] = [];
  readonly journal: string;
  private readonly lastEventTimes = new Map<string, number>();
  /** From the first secret on, since any later record may repeat it. */
  private sealed = false;

  constructor(
    readonly state: Readonly<StackState>,
    readonly region: Region,
    private readonly storage: Storage,
  ) {
    this.journal = STACK_JOURNAL_PREFIX + state.id.slice(state.id.lastIndexOf('/') + 1);
  }

  get isDeleted(): boolean {
    return this.state.status === 'DELETE_COMPLETE';
  }

  get isInReview(): boolean {
    return this.state.status === 'REVIEW_IN_PROGRESS';
  }

  /** Whether it has work of its own to get on with. */
  get isBusy(): boolean {
    const { status, operation } = this.state;
    return status.endsWith('_IN_PROGRESS') && !this.isInReview && !operation.isHeld;
  }

  get parent(): Stack | undefined {
    return this.region.stacks.get(this.state.parentId ?? '');
  }

  /** A nested stack may outlive the memory of its root. */
  get root(): Stack | undefined {
    return this.region.stacks.get(this.state.rootId ?? this.state.id);
  }

  /** A nested stack is protected by its root, for as long as that lives. */
  get isProtected(): boolean {
    return this.root?.state.terminationProtection ?? false;
  }

  /** Former ones first. */
  everyResource(): Resource[] {
    return [...this.formerResources.values(), ...this.resources.values()];
  }

  update(patch: Partial<StackState>): void {
    this.commit({ stack: patch });
  }

  updateResource({ logicalId, formerId }: Slot, patch: Partial<Resource>): void {
    this.commit({ resource: { ...patch, logicalId, formerId } });
  }

  useResource(resource: Resource, patch: Use): void {
    this.updateResource(resource, { use: { ...resource.use, ...patch } });
  }

  /** Takes its logical id from a resource, which is then for a cleanup to delete. */
  setAside(resource: Resource): void {
    this.commit({ former: { ...resource, formerId: randomUUID() }, dropped: resource.logicalId });
  }

  addChangeSets(changeSets: ChangeSet[]): void {
    this.commit({ changeSets });
  }

  removeChangeSets(ids: string[]): void {
    this.commit({ removedChangeSets: ids });
  }

  addDetection(detection: DriftDetection): void {
    this.commit({ detection });
  }

  moveTo(
    status: StackStatus,
    reason?: string,
    patch: Partial<StackState> = {},
    { detail, ...alongside }: Alongside = {},
  ): void {
    const { id: operationId, token } = patch.operation ?? this.state.operation;
    const id = randomUUID();
    const at = this.now();
    const physicalId = this.state.id;
    this.commit({
      ...alongside,
      stack: { ...patch, status },
      event: { id, at, physicalId, status, detail, reason, token, operationId },
    });
  }

  moveResourceTo(
    { logicalId, formerId }: Slot,
    status: ResourceStatus,
    reason?: string,
    patch: Partial<Resource> = {},
    { detail, ...alongside }: Alongside = {},
  ): void {
    const { id: operationId, token } = this.state.operation;
    // The id of an event is made of its status and time, so a logical id's times must differ.
    const at = Math.max(this.now(), (this.lastEventTimes.get(logicalId) ?? 0) + 1);
    const id = `${logicalId}-${status}-${new Date(at).toISOString()}`;
    const identity = patch.identity ?? this.resourceIn({ logicalId, formerId })?.identity;
    const physicalId = identity?.physicalId ?? '';
    this.commit({
      ...alongside,
      resource: { ...patch, logicalId, formerId, status, operationId },
      event: { id, at, logicalId, physicalId, status, detail, reason, token, operationId },
    });
  }

  /** Applies a change that is already in the journal. */
  apply(change: Change): void {
    const { stack, resource, former, dropped, changeSets, removedChangeSets, event } = change;
    this.sealed ||= bringsSecret(change);
    if (stack) Object.assign(this.state, stack, event && { reason: event.reason });
    if (former) this.formerResources.set(former.formerId, former);
    if (dropped) this.resources.delete(dropped);
    if (resource) {
      const latest = event && { reason: event.reason, updatedAt: event.at };
      const merged = { ...this.resourceIn(resource), ...resource, ...latest } as Resource;
      if (merged.formerId) this.formerResources.set(merged.formerId, merged);
      else this.resources.set(merged.logicalId, merged);
    }
    removedChangeSets?.forEach((id) => this.changeSets.delete(id));
    changeSets?.forEach((changeSet) => this.changeSets.set(changeSet.id, changeSet));
    if (change.detection) this.detections.push(change.detection);
    if (this.detections.length > KEPT_DETECTIONS) this.detections.shift();
    if (event) this.events.push({ ...event, resource: resource && this.resourceIn(resource) });
    if (event?.logicalId) this.lastEventTimes.set(event.logicalId, event.at);
  }

  private resourceIn({ logicalId, formerId }: Slot): Resource | undefined {
    return formerId ? this.formerResources.get(formerId) : this.resources.get(logicalId);
  }

  private commit(change: Change): void {
    const sealed = this.sealed || bringsSecret(change);
    this.storage.append(this.journal, toRecord(change), { sealed });
    this.apply(change);
    if (change.former) this.region.index(this, change.former);
    this.region.index(this, change.resource && this.resourceIn(change.resource));
  }

  private now(): number {
    return Math.max(Date.now(), this.events.at(-1)?.at ?? 0);
  }
}
