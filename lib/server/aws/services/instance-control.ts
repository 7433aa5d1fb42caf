import {
  DescribeInstanceAttributeCommand,
  ModifyInstanceAttributeCommand,
  ModifyNetworkInterfaceAttributeCommand,
  RebootInstancesCommand,
  StartInstancesCommand,
  StopInstancesCommand,
} from '@aws-sdk/client-ec2';
import type { ClientConfig } from '../session';
import type { InstanceCalls } from '../types';
import { findInstances, withEc2 } from './ec2';

export function instanceCalls(config: ClientConfig): InstanceCalls {
  return {
    async inspect(ids) {
      return (await findInstances(config, ids)).map((instance) => {
        const primary = instance.NetworkInterfaces?.find(
          ({ Attachment }) => Attachment?.DeviceIndex === 0,
        );
        return {
          id: instance.InstanceId ?? '',
          state: instance.State?.Name ?? 'unknown',
          tags: Object.fromEntries(
            (instance.Tags ?? []).map(({ Key = '', Value = '' }) => [Key, Value]),
          ),
          groups: (primary?.Groups ?? instance.SecurityGroups ?? []).flatMap(
            ({ GroupId }) => GroupId ?? [],
          ),
          interfaceId: primary?.NetworkInterfaceId,
          addresses: { ip: instance.PublicIpAddress, host: instance.PublicDnsName },
        };
      });
    },

    // One attempt only: unlike the others, this call is not safe to repeat.
    reboot: (id) =>
      withEc2(config, (ec2) => ec2.send(new RebootInstancesCommand({ InstanceIds: [id] })), 1),
    stop: (id) =>
      withEc2(config, (ec2) => ec2.send(new StopInstancesCommand({ InstanceIds: [id] }))),
    start: (id) =>
      withEc2(config, (ec2) => ec2.send(new StartInstancesCommand({ InstanceIds: [id] }))),

    // EC2 refuses to set an instance's groups once it has a second interface.
    setGroups: ({ id: InstanceId, interfaceId: NetworkInterfaceId }, Groups) =>
      withEc2(config, (ec2) =>
        NetworkInterfaceId
          ? ec2.send(new ModifyNetworkInterfaceAttributeCommand({ NetworkInterfaceId, Groups }))
          : ec2.send(new ModifyInstanceAttributeCommand({ InstanceId, Groups })),
      ),

    async isProtected(InstanceId) {
      const command = new DescribeInstanceAttributeCommand({
        InstanceId,
        Attribute: 'disableApiTermination',
      });
      return (
        (await withEc2(config, (ec2) => ec2.send(command))).DisableApiTermination?.Value ?? false
      );
    },

    protect: (InstanceId, Value) =>
      withEc2(config, (ec2) =>
        ec2.send(
          new ModifyInstanceAttributeCommand({ InstanceId, DisableApiTermination: { Value } }),
        ),
      ),
  };
}
