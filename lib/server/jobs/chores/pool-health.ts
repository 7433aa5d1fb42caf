import { addressOf } from '@/lib/domain/hosts/access';
import { ADDRESS, INSTANCE_TYPE } from '@/lib/domain/hosts/task';
import { pathOf, withinOf } from '@/lib/domain/lifecycle/nested';
import { isPresent } from '@/lib/domain/lifecycle/resources';
import { FAILURES_TO_TELL } from '@/lib/domain/pools/plan';
import type { Prisma } from '@/lib/generated/prisma/client';
import { isAwsFailure } from '@/lib/server/aws/failure';
import type { Instance } from '@/lib/server/aws/types';
import { HostTrouble } from '@/lib/server/hosts/trouble';
import { systemContext, type Runtime } from '@/lib/server/services/context';
import { setUpTasksOf } from '@/lib/server/services/environments/revisions';
import { wireReader } from '@/lib/server/services/environments/wires';
import { dismiss, lockPool } from '@/lib/server/services/pools/members';
import { NO_TROUBLE, recordFailure } from '@/lib/server/services/pools/trouble';

export const CHECK_EVERY_MS = 300_000;
const PROBE_TIMEOUT_MS = 15_000;

const include = {
  target: true,
  desiredRevision: { omit: { compiled: true } },
  poolMember: { include: { pool: true } },
  stacks: {
    where: { goneAt: null },
    include: { resources: { where: { resourceType: INSTANCE_TYPE } } },
  },
} satisfies Prisma.EnvironmentInclude;
type Row = Prisma.EnvironmentGetPayload<{ include: typeof include }>;

/** Replaces the members that have gone bad while they waited. A read that fails condemns none. */
export async function checkMembers(runtime: Runtime): Promise<boolean> {
  const { db } = runtime;
  const [due] = await db.$queryRaw<{ id: string }[]>`
    UPDATE "PoolMember" SET "checkAt" = now() + ${CHECK_EVERY_MS} * interval '1 millisecond'
    WHERE "environmentId" = (
      SELECT "environmentId" FROM "PoolMember" WHERE "checkAt" <= now()
      ORDER BY "checkAt" LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
    ) RETURNING "environmentId" AS id`;
  if (!due) return false;
  const member = await db.environment.findFirst({
    where: { id: due.id, status: 'ready' },
    include,
  });
  if (!member?.poolMember) return true;
  const fault = await faultOf(runtime, member).catch((error: unknown) => {
    if (!isAwsFailure(error)) throw error;
    return null;
  });
  const { pool, createdAt } = member.poolMember;
  if (fault === undefined)
    await db.pool.updateMany({
      where: { id: pool.id, awaitsCheck: true, failedAt: { lt: createdAt } },
      data: NO_TROUBLE,
    });
  if (!fault) return true;

  const context = await systemContext(runtime);
  await db.$transaction(async (tx) => {
    await lockPool(tx, pool.name);
    if (!(await dismiss(tx, context, member.id, 'unhealthy'))) return;
    const latest = await tx.poolMember.findMany({
      where: { poolId: pool.id, leftAt: { not: null } },
      orderBy: { leftAt: 'desc' },
      take: FAILURES_TO_TELL,
    });
    // Each of them came up, so none has counted as a failure.
    if (latest.filter(({ departure }) => departure === 'unhealthy').length < FAILURES_TO_TELL)
      return;
    await tx.pool.updateMany({ where: { id: pool.id }, data: { awaitsCheck: true } });
    await recordFailure(tx, pool.name, `Its members keep going bad. ${fault}`, {
      begunAt: createdAt,
      isLasting: true,
    });
  });
  return true;
}

async function faultOf(runtime: Runtime, member: Row): Promise<string | undefined> {
  const cloud = runtime.aws.cloudOf(member.target);
  for (const { arn, name, parentId } of member.stacks) {
    const status = arn && !parentId ? (await cloud.describeStack(arn))?.status : undefined;
    if (status && status !== 'CREATE_COMPLETE') return `The stack ${name} is ${status}.`;
  }
  const made = member.stacks.flatMap(({ resources }) => resources.filter(isPresent));
  const instances =
    made.length > 0 ? await cloud.describeInstances(made.map(({ physicalId }) => physicalId)) : [];
  const hosts = new Map<string, Instance>();
  for (const { logicalId, physicalId, stackId } of made) {
    const instance = instances.find(({ id }) => id === physicalId);
    if (instance?.state !== 'running')
      return `The instance ${logicalId} is ${instance?.state ?? 'gone'}.`;
    const { key } = member.stacks.find(({ id }) => id === stackId) ?? {};
    hosts.set(pathOf({ within: withinOf(key ?? ''), logicalId }), instance);
  }
  // One failure may be the network's.
  return member.target.simulated
    ? undefined
    : (await failedProbe(runtime, member, hosts)) && failedProbe(runtime, member, hosts);
}

/** Only probes of an address are repeated. One that runs a command would need a job. */
async function failedProbe(
  runtime: Runtime,
  { id, desiredRevision: revision }: Row,
  hosts: Map<string, Instance>,
) {
  const read = await wireReader(runtime, { environmentId: id, revision });
  for (const { action, access, runs, title, stack } of await setUpTasksOf(
    runtime.db,
    revision.id,
  )) {
    if ('text' in action) continue;
    for (const { host = '', values } of runs) {
      const instance = hosts.get(pathOf({ within: stack, logicalId: host }));
      const address = values[ADDRESS]
        ? read(values[ADDRESS]).trim()
        : instance && addressOf(access, instance);
      if (!address) continue;
      const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
      try {
        await (action.type === 'url'
          ? runtime.hosts.probeUrl(address, signal)
          : runtime.hosts.probePort(address, action.port, signal));
      } catch (error) {
        if (!(error instanceof HostTrouble) && !signal.aborted) throw error;
        return `The probe “${title}” no longer passes.`;
      }
    }
  }
  return undefined;
}
