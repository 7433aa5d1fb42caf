import type { Scarce } from '@/lib/domain/guardrails/headroom';
import type { Clients, Connection } from '../connection';
import { RecentReads } from '../recent-reads';
import type { Ec2Kind, ServiceCalls } from '../types';

// These clients are large, and many installations never need them.
const s3 = () => import('./template-bucket');
const ec2 = () => import('./ec2');
const ecs = () => import('./ecs');
const logs = () => import('./logs');
const secretsManager = () => import('./secrets-manager');
const networks = () => import('./networks');
const route53 = () => import('./route-53');
const ssm = () => import('./ssm');
const stock = () => import('./stock');
const iam = () => import('./iam');
const pricing = () => import('./pricing');
const instanceControl = () => import('./instance-control');

export function serviceCalls(connection: Connection, accountId: string): ServiceCalls {
  function call<Service, Answer>(
    load: () => Promise<Service>,
    send: (service: Service, config: Clients['config']) => Promise<Answer>,
  ): Promise<Answer> {
    return connection.call(async ({ config }) => send(await load(), config));
  }

  const bucketRef = (Bucket: string) => ({ Bucket, ExpectedBucketOwner: accountId });
  const recentEc2 = new RecentReads((kind: Ec2Kind) =>
    call(ec2, ({ describeAll }, config) => describeAll(config, kind)),
  );
  const recentStock = new RecentReads((kind: Scarce) =>
    call(stock, ({ readStock }, config) => readStock(config, accountId, kind)),
  );

  return {
    describeEc2: (kind, since) => recentEc2.get(kind, since),
    readStock: (kind, since) => recentStock.get(kind, since),
    listFindable: ({ kind, vpcId, withTags }) =>
      kind === 'hosted_zone'
        ? call(route53, ({ listZones }, config) =>
            listZones(config, accountId, { vpcId, withTags }),
          )
        : call(networks, ({ listNetworkParts }, config) => listNetworkParts(config, kind, vpcId)),
    readRoleArn: (name) => call(iam, ({ readRoleArn }, config) => readRoleArn(config, name)),
    findMissing: (holder, grant) =>
      call(iam, ({ findMissing }, config) => findMissing(config, holder, grant)),
    describeInstances: (ids) =>
      call(ec2, ({ describeInstances }, config) => describeInstances(config, ids)),
    readImageNames: (ids) => call(ec2, ({ readImageNames }, config) => readImageNames(config, ids)),
    listGroupInstances: (group, stackArn) =>
      call(ec2, ({ listGroupInstances }, config) => listGroupInstances(config, group, stackArn)),
    readConsoleOutput: (instanceId) =>
      call(ec2, ({ readConsoleOutput }, config) => readConsoleOutput(config, instanceId)),
    sendCommand: (instanceId, script, comment) =>
      call(ssm, ({ sendCommand }, config) => sendCommand(config, instanceId, script, comment)),
    readInvocation: (instanceId, commandId) =>
      call(ssm, ({ readInvocation }, config) => readInvocation(config, instanceId, commandId)),
    readSecret: (arn) => call(secretsManager, ({ readSecret }, config) => readSecret(config, arn)),
    readStoppedTasks: (serviceArn) =>
      call(ecs, ({ readStoppedTasks }, config) => readStoppedTasks(config, serviceArn)),
    readLog: (group, from, to) =>
      call(logs, ({ readLog }, config) => readLog(config, group, from, to)),
    readProducts: (region, query, signal) =>
      call(pricing, ({ readProducts }, config) => readProducts(config, region, query, signal)),
    uploadTemplate: (bucket, key, body) =>
      call(s3, ({ uploadTemplate }, config) =>
        uploadTemplate(config, bucketRef(bucket), key, body),
      ),
    createTemplateBucket: (bucket) =>
      call(s3, ({ createTemplateBucket }, config) =>
        createTemplateBucket(config, bucketRef(bucket)),
      ),
    withInstances: (work) =>
      call(instanceControl, ({ instanceCalls }, config) => work(instanceCalls(config))),
  };
}
