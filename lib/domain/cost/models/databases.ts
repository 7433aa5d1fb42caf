import { sumBy } from '@/lib/domain/collections';
import { byUsage, rated, times, whileAwake, type Charge } from '@/lib/domain/cost/bill';
import { NotKnown, orUnknown, type Reader } from '@/lib/domain/cost/reader';
import { speedOf } from './disks';
import { fleet } from './instances';
import { publicIp } from './network';

const CLUSTER = 'AWS::RDS::DBCluster';

export function database(own: Reader): Charge[] {
  const cluster = own.linked('DBClusterIdentifier', CLUSTER, 'DBClusterIdentifier');
  const source = own.linked(
    'SourceDBInstanceIdentifier',
    'AWS::RDS::DBInstance',
    'DBInstanceIdentifier',
  );
  const read = own.over(cluster ?? source);
  const address = orUnknown('Public IP', () =>
    own.flag('PubliclyAccessible') ? [publicIp()] : [],
  );
  if (own.has('DBClusterIdentifier'))
    return [...whileAwake(server(read, 'DBInstanceClass')), ...address];
  const charges = [...whileAwake(server(read, 'DBInstanceClass')), ...storage(read)];
  return [...(own.flag('MultiAZ') ? withStandbys(1, charges) : charges), ...address];
}

export function databaseCluster(read: Reader): Charge[] {
  if (read.has('DBClusterInstanceClass'))
    return withStandbys(2, [
      ...whileAwake(server(read, 'DBClusterInstanceClass')),
      ...storage(read),
    ]);
  const capacity = read.text('EngineMode') === 'serverless' ? [byUsage('Capacity')] : [];
  return [...capacity, byUsage('Storage and I/O')];
}

export function cacheCluster(read: Reader): Charge[] {
  return cacheNodes(read, read.number('NumCacheNodes') ?? 1);
}

export function replicationGroup(read: Reader): Charge[] {
  const shards = read.each('NodeGroupConfiguration.*');
  const replicas = read.number('ReplicasPerNodeGroup') ?? 0;
  const listed = sumBy(shards, (shard) => 1 + (shard.number('ReplicaCount') ?? replicas));
  const usual = (read.number('NumNodeGroups') ?? 1) * (1 + replicas);
  return cacheNodes(read, read.number('NumCacheClusters') ?? (listed || usual));
}

function cacheNodes(read: Reader, count: number): Charge[] {
  const engine = read.text('Engine') ?? 'redis';
  const type = read.required('CacheNodeType');
  return fleet(count, count, [rated(`${type} (${engine})`, `elasticache:${engine}:${type}`)]);
}

function withStandbys(standbys: number, charges: Charge[]): Charge[] {
  return times(1 + standbys, charges).map((each) => ({ ...each, what: `${each.what}, Multi-AZ` }));
}

function server(read: Reader, classPath: string): Charge[] {
  return orUnknown('Instance', () => {
    const size = read.required(classPath);
    const io = read.text('StorageType') === 'aurora-iopt1' ? ':io-optimized' : '';
    if (size === 'db.serverless') {
      const least = read.number('ServerlessV2ScalingConfiguration.MinCapacity');
      if (least === undefined) throw new NotKnown('Its cluster does not give its least capacity');
      const above = byUsage(least > 0 ? 'Capacity above that' : 'Capacity');
      return least > 0 ? [rated(`${least} ACU`, `rds:serverless${io}`, least), above] : [above];
    }
    const engine = engineOf(read);
    const bringsLicence =
      engine === 'oracle-ee' ||
      (engine.startsWith('oracle') && read.text('LicenseModel') !== 'license-included');
    return [rated(`${size} (${engine})`, `rds:${engine}:${size}${bringsLicence ? ':byol' : io}`)];
  });
}

function engineOf(read: Reader): string {
  const engine = read.required('Engine').toLowerCase().replace(/-cdb$/, '');
  return engine === 'aurora' ? 'aurora-mysql' : engine;
}

function storage(read: Reader): Charge[] {
  return orUnknown('Storage', () => {
    const size = read.number('AllocatedStorage');
    if (size === undefined) throw new NotKnown('AllocatedStorage is not given');
    const iops = read.number('Iops') ?? 0;
    const type = read.text('StorageType') ?? (iops > 0 ? 'io1' : 'gp2');
    const key = `rds:storage:${type}`;
    const base = type === 'gp3' ? gp3Base(engineOf(read), size) : { iops: 0, throughput: Infinity };
    const throughput = read.number('StorageThroughput') ?? 0;
    return [
      rated(`Storage, ${size} GB ${type}`, key, size),
      ...speedOf(key, iops - base.iops, throughput - base.throughput),
    ];
  });
}

/** From a certain size RDS stripes over four volumes, and includes the speed of all. */
function gp3Base(engine: string, size: number) {
  const stripedFrom = engine.startsWith('sqlserver')
    ? Infinity
    : engine.startsWith('oracle')
      ? 200
      : 400;
  return size >= stripedFrom ? { iops: 12_000, throughput: 500 } : { iops: 3000, throughput: 125 };
}
