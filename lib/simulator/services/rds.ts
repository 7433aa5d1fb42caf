import { asText } from '@/lib/domain/template/types';
import { AwsError } from '../errors';
import type { Query } from '../http/query';
import { queryService } from '../http/query-service';
import type { Action, Context } from '../http/types';
import { findMade, powerOf, snapshotsOf } from '../state/afterlife';
import { switchPower } from './power';

const STATUSES = { on: 'available', off: 'stopped', starting: 'starting', stopping: 'stopping' };

/** RDS has the same calls for both, under names that differ. */
const KINDS = [
  { noun: 'DBInstance', snapshot: 'DBSnapshot', status: 'DBInstanceStatus', suffix: '' },
  { noun: 'DBCluster', snapshot: 'DBClusterSnapshot', status: 'Status', suffix: 'Fault' },
];

function actionsFor({
  noun,
  snapshot,
  status,
  suffix,
}: (typeof KINDS)[number]): Record<string, Action> {
  const type = `AWS::RDS::${noun}`;
  const notFound = (what: string, id: string) =>
    new AwsError(`${what}NotFound${suffix}`, `${what} ${id} not found.`, 404);

  function named(query: Query, { region }: Context) {
    const id = query.required(`${noun}Identifier`);
    const made = findMade(region, type, id);
    if (!made) throw notFound(noun, id);
    return made;
  }

  function snapshots(query: Query, { region }: Context) {
    const of = query.text(`${noun}Identifier`);
    const id = query.text(`${snapshot}Identifier`);
    const found = snapshotsOf(region, type).filter(
      (each) => each.id === (of ?? each.id) && each.snapshotId === (id ?? each.snapshotId),
    );
    if (id !== undefined && found.length === 0) throw notFound(snapshot, id);
    return found;
  }

  const switching =
    (isOn: boolean): Action =>
    (query, context) => {
      const made = named(query, context);
      const { speed } = context.engine;
      const isMember = noun === 'DBInstance' && made.resource.properties.DBClusterIdentifier;
      if (isMember || powerOf(made.resource, speed) !== (isOn ? 'off' : 'on')) {
        const message = `${noun} ${made.id} cannot be ${isOn ? 'started' : 'stopped'} in its present state.`;
        throw new AwsError(`Invalid${noun}State${suffix}`, message);
      }
      switchPower(made, isOn, speed);
      return {};
    };

  return {
    [`Describe${noun}s`](query, context) {
      const { id, resource } = named(query, context);
      const fields = {
        DBClusterIdentifier: asText(resource.properties.DBClusterIdentifier),
        [`${noun}Identifier`]: id,
        [status]: STATUSES[powerOf(resource, context.engine.speed)],
      };
      return { [`${noun}s`]: { [noun]: fields } };
    },
    [`Start${noun}`]: switching(true),
    [`Stop${noun}`]: switching(false),
    [`Describe${snapshot}s`]: (query, context) => ({
      [`${snapshot}s`]: {
        [`${snapshot}[]`]: snapshots(query, context).map(({ snapshotId, takenAt }) => ({
          [`${snapshot}Identifier`]: snapshotId,
          SnapshotCreateTime: takenAt,
        })),
      },
    }),
    [`Delete${snapshot}`](query, context) {
      query.required(`${snapshot}Identifier`);
      for (const { stack, resource } of snapshots(query, context))
        stack.useResource(resource, { isTraceDeleted: true });
      return {};
    },
  };
}

export const RDS = queryService(
  'http://rds.amazonaws.com/doc/2014-10-31/',
  Object.fromEntries(KINDS.flatMap((kind) => Object.entries(actionsFor(kind)))),
);
