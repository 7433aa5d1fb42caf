import {
  DeleteSnapshotCommand,
  DescribeInstancesCommand,
  DescribeSnapshotsCommand,
  paginateDescribeSnapshots,
  StartInstancesCommand,
  StopInstancesCommand,
} from '@aws-sdk/client-ec2';
import { withEc2 } from '../services/ec2';
import type { Snapshot } from '../types';
import type { Handlers, Subject } from './handler';

/** A terminated instance is still listed for a while. */
async function liveInstance({ config, id }: Subject) {
  const { Reservations = [] } = await withEc2(config, (ec2) =>
    ec2.send(new DescribeInstancesCommand({ InstanceIds: [id] })),
  );
  const instance = Reservations[0]?.Instances?.[0];
  return instance?.State?.Name === 'terminated' ? undefined : instance;
}

export const HANDLERS: Handlers = {
  'AWS::EC2::Instance': {
    find: async (subject) => (await liveInstance(subject)) && {},
    async readSleeper(subject) {
      const instance = await liveInstance(subject);
      if (!instance) return { state: 'exempt' };
      const { State, PublicIpAddress: ip, PublicDnsName: host } = instance;
      if (State?.Name === 'running') return { state: 'awake', addresses: { ip, host } };
      return { state: State?.Name === 'stopped' ? 'asleep' : 'changing' };
    },
    stop: ({ config, id }) =>
      withEc2(config, (ec2) => ec2.send(new StopInstancesCommand({ InstanceIds: [id] }))),
    start: ({ config, id }) =>
      withEc2(config, (ec2) => ec2.send(new StartInstancesCommand({ InstanceIds: [id] }))),
  },

  'AWS::EC2::Volume': {
    listSnapshots: ({ config, id, accountId }) =>
      withEc2(config, async (client) => {
        const request = { OwnerIds: [accountId], Filters: [{ Name: 'volume-id', Values: [id] }] };
        const snapshots: Snapshot[] = [];
        for await (const { Snapshots = [] } of paginateDescribeSnapshots({ client }, request)) {
          for (const { SnapshotId = '', StartTime } of Snapshots)
            snapshots.push({ id: SnapshotId, createdAt: StartTime });
        }
        return snapshots;
      }),
  },

  'AWS::EC2::Snapshot': {
    find: ({ config, id }) =>
      withEc2(config, async (ec2) => {
        const { Snapshots } = await ec2.send(new DescribeSnapshotsCommand({ SnapshotIds: [id] }));
        return Snapshots?.[0] && {};
      }),
    remove: ({ config, id }) =>
      withEc2(config, (ec2) => ec2.send(new DeleteSnapshotCommand({ SnapshotId: id }))),
  },
};
