import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { isCustomResource, WAIT_CONDITION } from '@/lib/domain/template/signals';
import type { ResourceDeclaration } from '@/lib/domain/template/types';
import { durationOf, type Tempo } from '@/lib/simulator/resources/durations';
import { customNameOf, identify, revise } from '@/lib/simulator/resources/identity';
import { reasonOf, ResourceFailure } from '@/lib/simulator/resources/model';
import { NESTED_STACK, recreationOf, specOf } from '@/lib/simulator/resources/spec';
import type { Stack } from '@/lib/simulator/state/stack';
import type { Resource, Revision, Settings, Use } from '@/lib/simulator/state/types';
import { changedKeys } from '@/lib/simulator/values';
import { failureOf } from '../controls';
import { INITIATED, timesOfCreating } from '../create-resource';
import type { Plan } from '../plan';
import { areSameTags, evaluateSettings, settingsOf } from '../settings';
import { outcomeOfNestedUpdate } from './nested';
import { updateOf } from './transitions';

const REPLACING =
  'Requested update requires the creation of a new physical resource; hence creating one.';
const CAPACITIES = ['MinSize', 'MaxSize', 'DesiredCapacity', 'DesiredCount'];

/** Leaves a resource as it is, or starts to change it in place or to replace it. */
export function startUpdating(
  stack: Stack,
  plan: Plan,
  declaration: ResourceDeclaration,
  resource: Resource,
  tempo: Tempo,
): void {
  const { id: updateId } = updateOf(stack);
  const before = { ...settingsOf(resource), identity: resource.identity };
  const revision = (kind: Revision['kind']) => ({ updateId, kind, before });
  try {
    const settings = evaluateSettings(stack, plan, declaration);
    const next = { ...resource, ...settings };
    const changed = changedKeys(resource.properties, settings.properties);
    if (changed.length === 0 && !needsTouching(stack, resource, settings)) {
      const { dependsOn, secretProperties, updateReplacePolicy } = settings;
      const kept = { dependsOn, secretProperties, updateReplacePolicy };
      return stack.updateResource(resource, { ...kept, revision: { updateId, kind: 'kept' } });
    }
    if (changed.some((name) => recreationOf(resource.type, name) === 'Always')) {
      if (stack.state.onFailure === 'DO_NOTHING')
        throw new ResourceFailure(
          'Replacement type updates not supported on stack with disable-rollback.',
        );
      return stack.moveResourceTo(resource, 'UPDATE_IN_PROGRESS', REPLACING, {
        ...settings,
        ...timesOfCreating(durationOf(next, 'create', tempo)),
        revision: revision('replaced'),
      });
    }
    checkChangeable(resource, changed);
    stack.moveResourceTo(resource, 'UPDATE_IN_PROGRESS', undefined, {
      ...settings,
      identity: resource.identity && revise(stack, next, resource.identity, changed),
      use: resource.use && overwrite(resource.use, changed),
      dueAt: Date.now() + durationOf(next, 'update', tempo),
      revision: revision('modified'),
    });
  } catch (error) {
    stack.moveResourceTo(resource, 'UPDATE_FAILED', reasonOf(error), {
      revision: revision('refused'),
    });
  }
}

/** Takes the step that is due: a replacement gets its id, or the update completes or fails. */
export function continueUpdating(stack: Stack, resource: Resource): void {
  const { revision } = resource;
  const isReplacing = revision?.kind === 'replaced';
  if (isReplacing && !revision.formerId) return makeReplacement(stack, resource, revision);
  const ordered = (isReplacing && failureOf(resource, 'create')) || failureOf(resource, 'update');
  const { failure = ordered, identity = resource.identity } = outcomeOfNestedUpdate(
    stack,
    resource,
  );
  stack.moveResourceTo(resource, failure ? 'UPDATE_FAILED' : 'UPDATE_COMPLETE', failure, {
    identity,
  });
}

/** A nested stack is always updated, since its template may have changed behind the same address. */
function needsTouching(stack: Stack, resource: Resource, settings: Settings): boolean {
  const { type, status, metadata, deletionPolicy } = resource;
  const { updateReplacePolicy = settings.updateReplacePolicy } = resource;
  const isRetagged = !areSameTags(updateOf(stack).previous.tags, stack.state.tags);
  return (
    type === NESTED_STACK ||
    status === 'UPDATE_FAILED' ||
    !isDeepStrictEqual(metadata, settings.metadata) ||
    deletionPolicy !== settings.deletionPolicy ||
    updateReplacePolicy !== settings.updateReplacePolicy ||
    (isRetagged && specOf(type)?.tagProperty !== undefined)
  );
}

function checkChangeable({ type, identity, use }: Resource, changed: string[]): void {
  if (changed.length === 0) return;
  if (type === WAIT_CONDITION)
    throw new ResourceFailure(`Update to resource type ${type} is not supported.`);
  if (isCustomResource(type) && changed.includes('ServiceToken'))
    throw new ResourceFailure('Modifying service token is not allowed.');
  if (use?.isDeleted) {
    throw new ResourceFailure(
      `Resource of type '${type}' with identifier '${identity?.physicalId}' was not found.`,
    );
  }
}

/** An update sets the properties that it changes, and leaves other drift as it is. */
function overwrite({ properties = {}, capacity, ...use }: Use, changed: string[]): Use {
  const untouched = Object.entries(properties).filter(([name]) => !changed.includes(name));
  return {
    ...use,
    properties: Object.fromEntries(untouched),
    capacity: changed.some((name) => CAPACITIES.includes(name)) ? undefined : capacity,
  };
}

/** The old physical resource becomes a former one, which the new template's policy disposes of. */
function makeReplacement(stack: Stack, resource: Resource, revision: Revision): void {
  const { type, properties, endsAt, updateReplacePolicy: deletionPolicy } = resource;
  const old = { ...resource, ...settingsOf(revision.before ?? resource), revision: undefined };
  try {
    const name = customNameOf(type, properties);
    if (name !== undefined && name === customNameOf(type, old.properties)) {
      throw new ResourceFailure(
        `CloudFormation cannot update a stack when a custom-named resource requires replacing. Rename ${name} and update the stack again.`,
      );
    }
    const identity = identify(stack, resource);
    const formerId = randomUUID();
    stack.moveResourceTo(
      resource,
      'UPDATE_IN_PROGRESS',
      INITIATED,
      { identity, use: undefined, dueAt: endsAt, revision: { ...revision, formerId } },
      { former: { ...old, status: 'CREATE_COMPLETE', deletionPolicy, formerId } },
    );
  } catch (error) {
    stack.moveResourceTo(resource, 'UPDATE_FAILED', reasonOf(error));
  }
}
