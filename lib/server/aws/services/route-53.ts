import {
  ListHostedZonesByVPCCommand,
  ListTagsForResourcesCommand,
  paginateListHostedZones,
  Route53Client,
  type VPCRegion,
} from '@aws-sdk/client-route-53';
import type { Findable } from '@/lib/domain/compose/findable';
import { pages } from '../pages';
import type { ClientConfig } from '../session';
import type { FindableQuery } from '../types';
import { using } from '../using';

const MAX_TAGGED_AT_ONCE = 10;

function zoneOf(id = '', name = ''): Findable {
  return { id: id.replace(/^\/hostedzone\//, ''), names: [name.replace(/\.$/, '')], tags: {} };
}

/** The private zones of a VPC or, without one, the account's public zones. */
export function listZones(
  config: ClientConfig,
  accountId: string,
  { vpcId, withTags }: Omit<FindableQuery, 'kind'>,
): Promise<Findable[]> {
  // Route 53 allows an account five calls a second, and these are safe to repeat.
  return using(new Route53Client({ ...config, maxAttempts: 4 }), async (client) => {
    const zones: Findable[] = [];
    if (vpcId) {
      const vpc = { VPCId: vpcId, VPCRegion: config.region as VPCRegion };
      const readPage = (NextToken?: string) =>
        client.send(new ListHostedZonesByVPCCommand({ ...vpc, NextToken }));
      for await (const { HostedZoneSummaries = [] } of pages(readPage)) {
        // No stack can put records into the zone of a service or of another account.
        const own = HostedZoneSummaries.filter(
          ({ Owner }) => !Owner?.OwningService && (Owner?.OwningAccount ?? accountId) === accountId,
        );
        zones.push(...own.map(({ HostedZoneId, Name }) => zoneOf(HostedZoneId, Name)));
      }
    } else {
      for await (const { HostedZones = [] } of paginateListHostedZones({ client }, {}))
        zones.push(
          ...HostedZones.flatMap(({ Id, Name, Config }) =>
            Config?.PrivateZone ? [] : zoneOf(Id, Name),
          ),
        );
    }
    if (withTags) await addTags(client, zones);
    return zones;
  });
}

async function addTags(client: Route53Client, zones: Findable[]): Promise<void> {
  for (let start = 0; start < zones.length; start += MAX_TAGGED_AT_ONCE) {
    const some = zones.slice(start, start + MAX_TAGGED_AT_ONCE);
    const { ResourceTagSets = [] } = await client.send(
      new ListTagsForResourcesCommand({
        ResourceType: 'hostedzone',
        ResourceIds: some.map(({ id }) => id),
      }),
    );
    for (const zone of some) {
      const { Tags = [] } = ResourceTagSets.find(({ ResourceId }) => ResourceId === zone.id) ?? {};
      zone.tags = Object.fromEntries(Tags.map(({ Key = '', Value = '' }) => [Key, Value]));
    }
  }
}
