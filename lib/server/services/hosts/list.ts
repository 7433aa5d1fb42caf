import type { Page } from '@/lib/contracts/common';
import type { Host } from '@/lib/contracts/hosts';
import { accessOf, addressOf, USUAL_ACCESS, usualLogin } from '@/lib/domain/hosts/access';
import { KEY_STACK } from '@/lib/domain/hosts/key-pair';
import { INSTANCE_TYPE } from '@/lib/domain/hosts/task';
import { pathOf, rootKeyOf, withinOf } from '@/lib/domain/lifecycle/nested';
import { FINISHED_STATUSES, isPresent } from '@/lib/domain/lifecycle/resources';
import { isAwsFailure } from '@/lib/server/aws/failure';
import type { Cloud } from '@/lib/server/aws/types';
import { compareNames } from '@/lib/server/core/name-order';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { contentsOf } from '../blueprints/contents';
import { unreadable } from '../choices/unreadable';
import type { Context } from '../context';
import { matchingRef, notFound } from '../environments/access';

export async function listHosts(context: Context, ref: string): Promise<Page<Host>> {
  const { target, hostKeys, stacks, desiredRevision } = await findWithInstances(context, ref);
  const made = stacks.flatMap(({ key, resources }) =>
    resources
      // An update may have failed to delete the one that it has replaced.
      .filter(
        (each) =>
          isPresent(each) ||
          !resources.some((other) => other.logicalId === each.logicalId && isPresent(other)),
      )
      .map((each) => ({ ...each, within: withinOf(key) })),
  );
  if (made.length === 0) return { items: [], nextCursor: null };

  const cloud = context.aws.cloudOf(target);
  const instances = await cloud
    .describeInstances(made.map(({ physicalId }) => physicalId))
    .catch(unreadable('ec2:DescribeInstances'));
  const contents = await contentsOf(context, desiredRevision.version);
  const planned = new Map(
    jsonColumn(desiredRevision, 'compiled').flatMap(({ resources }) =>
      resources.map((each) => [pathOf(each), each]),
    ),
  );
  const hosts = made.flatMap(({ within, logicalId, physicalId }) => {
    const instance = instances.find(({ id, state }) => id === physicalId && state !== 'terminated');
    const name = pathOf({ within, logicalId });
    const { copyOf } = planned.get(name) ?? {};
    const stack = contents.stacks.find((each) => each.within === within);
    const access = stack ? accessOf(contents.manifest, stack, copyOf ?? logicalId) : USUAL_ACCESS;
    return instance
      ? { name, group: copyOf ? pathOf({ within, logicalId: copyOf }) : null, instance, access }
      : [];
  });

  const images = await imageNames(
    cloud,
    hosts.flatMap(({ access, instance }) => (access.user ? [] : (instance.imageId ?? []))),
  );
  // The key pair has the name of the stack that makes it.
  const ownKeyName = stacks.find(({ key }) => key === rootKeyOf(KEY_STACK))?.name;
  const items = hosts.map(({ instance: { id, imageId, ...instance }, access, ...host }) => ({
    ...host,
    ...instance,
    instanceId: id,
    address: instance.state === 'running' ? addressOf(access, instance) : null,
    user: access.user ?? usualLogin(images.get(imageId ?? '')),
    port: access.port,
    hasOwnKey: instance.keyName === ownKeyName,
    hostKey: hostKeys.find(({ instanceId }) => instanceId === id)?.key ?? null,
  }));
  return {
    items: items.sort((one, other) => compareNames(one.name, other.name)),
    nextCursor: null,
  };
}

async function findWithInstances(context: Context, ref: string) {
  const instances = {
    resourceType: INSTANCE_TYPE,
    physicalId: { startsWith: 'i-' },
    status: { notIn: FINISHED_STATUSES },
  };
  const found = await context.db.environment.findFirst({
    where: matchingRef(context, ref),
    select: {
      target: true,
      hostKeys: true,
      desiredRevision: {
        select: { id: true, compiled: true, version: { select: { id: true, hash: true } } },
      },
      stacks: {
        where: { goneAt: null },
        select: { key: true, name: true, revisionId: true, resources: { where: instances } },
      },
    },
  });
  if (!found) throw await notFound(context.db, context, ref);
  return {
    ...found,
    stacks: found.stacks.filter(({ revisionId }) => revisionId === found.desiredRevision.id),
  };
}

/** Without them, the commonest login is the guess. */
async function imageNames(cloud: Cloud, ids: string[]): Promise<ReadonlyMap<string, string>> {
  try {
    return ids.length > 0 ? await cloud.readImageNames([...new Set(ids)]) : new Map();
  } catch (error) {
    if (isAwsFailure(error)) return new Map();
    throw error;
  }
}
