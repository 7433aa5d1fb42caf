import type { OfferedAction } from '@/lib/contracts/actions';
import type { Page } from '@/lib/contracts/common';
import {
  actionTaskId,
  BUILT_IN_ACTIONS,
  BUILT_IN_DESCRIPTIONS,
  takesSecurityGroup,
} from '@/lib/domain/actions/record';
import { fieldsOf } from '@/lib/domain/blueprint/fields';
import { pathOf, withinOf } from '@/lib/domain/lifecycle/nested';
import { isPresent } from '@/lib/domain/lifecycle/resources';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { contentsOf } from '../blueprints/contents';
import type { Context } from '../context';
import { environmentIdOf } from '../environments/access';
import { instancesOf } from '../updates/plan';

export async function listActions(context: Context, ref: string): Promise<Page<OfferedAction>> {
  const { actions } = await offerOf(context, await environmentIdOf(context.db, context, ref));
  return { items: actions.map(({ task, ...action }) => action), nextCursor: null };
}

export type Offer = Awaited<ReturnType<typeof offerOf>>;

/** It calls no AWS. */
export async function offerOf(context: Context, environmentId: string) {
  const { db } = context;
  const { desiredRevision: revision, target } = await db.environment.findUniqueOrThrow({
    where: { id: environmentId },
    select: {
      target: true,
      desiredRevision: { include: { tasks: true, version: { select: { id: true, hash: true } } } },
    },
  });
  const planned = new Map(
    jsonColumn(revision, 'compiled').flatMap(({ resources }) =>
      resources.map((each) => [pathOf(each), each]),
    ),
  );
  const instances = (await instancesOf(db, environmentId))
    .map((each) => {
      const { within, copyOf } = planned.get(each.instance) ?? {};
      return { ...each, group: copyOf && pathOf({ within, logicalId: copyOf }) };
    })
    .sort((one, other) => one.instance.localeCompare(other.instance, 'en', { numeric: true }));
  const names = instances.map(({ instance }) => instance);

  const own = await db.resource.findMany({
    where: { resourceType: 'AWS::EC2::SecurityGroup', stack: { environmentId, goneAt: null } },
    include: { stack: { select: { key: true } } },
  });
  // Another group could open the way to what is not the owner's.
  const contents = await contentsOf(context, revision.version);
  const takesGroups = fieldsOf(contents).filter(
    ({ itemType }) => itemType === 'AWS::EC2::SecurityGroup::Id',
  );
  const given = [
    ...jsonColumn(revision, 'parameters').filter(({ name }) =>
      takesGroups.some((each) => each.name === name),
    ),
    ...jsonColumn(revision, 'found').filter(({ kind }) => kind === 'security_group'),
  ].flatMap(({ name, value }) =>
    value.split(',').flatMap((id) => (/^sg-[0-9a-f]+$/.test(id) ? { id, name } : [])),
  );
  const securityGroups = [
    ...own.filter(isPresent).map(({ stack, logicalId, physicalId }) => ({
      id: physicalId,
      name: pathOf({ within: withinOf(stack.key), logicalId }),
    })),
    ...given,
  ];

  const builtIn = BUILT_IN_ACTIONS.map((name) => ({
    name,
    ...BUILT_IN_DESCRIPTIONS[name],
    builtIn: true,
    instances: names,
    task: undefined,
    securityGroups: takesSecurityGroup(name) ? securityGroups : null,
  }));
  const { actions = {} } = contents.manifest;
  const declared = Object.entries(actions).flatMap(([name, { description = name }]) => {
    const row = revision.tasks.find(({ id }) => id === actionTaskId(name));
    if (!row) return [];
    const task = jsonColumn(row, 'spec');
    const hosts = task.runs.map(({ host = '' }) => pathOf({ within: task.stack, logicalId: host }));
    return {
      name,
      label: description,
      warning: null,
      builtIn: false,
      securityGroups: null,
      task,
      instances: names.filter((each) => hosts.includes(each)),
    };
  });
  const usable = [...declared, ...builtIn].filter((action) => action.instances.length > 0);
  return { target, revisionId: revision.id, instances, actions: usable };
}
