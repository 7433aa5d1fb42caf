import {
  DescribeAddressesCommand,
  paginateDescribeVpcs,
  type EC2Client,
} from '@aws-sdk/client-ec2';
import {
  GetAWSDefaultServiceQuotaCommand,
  GetServiceQuotaCommand,
  ServiceQuotasClient,
} from '@aws-sdk/client-service-quotas';
import type { Scarce, Stock } from '@/lib/domain/guardrails/headroom';
import type { ClientConfig } from '../session';
import { using } from '../using';
import { withEc2 } from './ec2';

const QUOTAS = {
  vpcs: { ServiceCode: 'vpc', QuotaCode: 'L-F678F1CE' },
  addresses: { ServiceCode: 'ec2', QuotaCode: 'L-0263D0A3' },
};

/** Each gives the ids that CloudFormation has for them. */
const LISTERS: Record<Scarce, (ec2: EC2Client, accountId: string) => Promise<string[]>> = {
  async vpcs(client, accountId) {
    const ids = [];
    for await (const { Vpcs = [] } of paginateDescribeVpcs({ client, pageSize: 1000 }, {})) {
      // One that another account has shared counts against that account.
      const own = Vpcs.filter(({ OwnerId = accountId }) => OwnerId === accountId);
      ids.push(...own.flatMap(({ VpcId }) => VpcId ?? []));
    }
    return ids;
  },
  async addresses(client) {
    const { Addresses = [] } = await client.send(new DescribeAddressesCommand());
    // Neither an account's own ranges count, nor what a service holds for its load balancers.
    return Addresses.filter(
      ({ PublicIpv4Pool = 'amazon', ServiceManaged }) =>
        PublicIpv4Pool === 'amazon' && !ServiceManaged,
    ).flatMap(({ PublicIp }) => PublicIp ?? []);
  },
};

export async function readStock(
  config: ClientConfig,
  accountId: string,
  kind: Scarce,
): Promise<Stock> {
  const readAt = new Date();
  const [ids, quota] = await Promise.all([
    withEc2(config, (ec2) => LISTERS[kind](ec2, accountId)),
    readQuota(config, kind).catch(() => null),
  ]);
  return { ids, quota, readAt };
}

function readQuota(config: ClientConfig, kind: Scarce): Promise<number | null> {
  return using(new ServiceQuotasClient({ ...config, maxAttempts: 2 }), async (client) => {
    const { Quota } = await client
      .send(new GetServiceQuotaCommand(QUOTAS[kind]))
      .catch((error: Error) => {
        // Where an account has no value of its own.
        if (error.name !== 'NoSuchResourceException') throw error;
        return client.send(new GetAWSDefaultServiceQuotaCommand(QUOTAS[kind]));
      });
    return Quota?.Value ?? null;
  });
}
