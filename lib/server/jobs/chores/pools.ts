import { culpritOf } from '@/lib/domain/lifecycle/cause';
import { opening, planPool } from '@/lib/domain/pools/plan';
import { isAwsFailure } from '@/lib/server/aws/failure';
import { isRefusal, Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { systemContext, type Context, type Runtime } from '@/lib/server/services/context';
import { launchOwn } from '@/lib/server/services/environments/own-launch';
import { environmentsWithStacks } from '@/lib/server/services/leases/imports';
import { isHeldByRestore, noticeRestore } from '@/lib/server/services/leases/restore';
import { contentsOfPool, memberName, requestOf } from '@/lib/server/services/pools/contents';
import { dismiss, lockPool, memberOf, type MemberRow } from '@/lib/server/services/pools/members';
import { NO_TROUBLE, recordFailure } from '@/lib/server/services/pools/trouble';
import { poolInclude, type PoolRow } from '@/lib/server/services/pools/view';
import { CHECK_EVERY_MS } from './pool-health';

/** So that a large pool holds up no other. */
const LAUNCHES_IN_A_TURN = 5;

/** Brings each pool to its size, with members of the current version. */
export async function tendPools(runtime: Runtime): Promise<void> {
  const { db, log } = runtime;
  const pools = await db.pool.findMany({ include: poolInclude });
  if (pools.length === 0) return;
  const context = await systemContext(runtime);
  if (!runtime.embedded) await noticeRestore(runtime);
  const isHeld = await isHeldByRestore(db);
  for (const pool of pools) {
    const tending = isHeld ? letGo(context, pool) : tend(context, pool);
    await tending.catch((error: unknown) =>
      log.error({ err: error, pool: pool.name }, 'A pool could not be tended'),
    );
  }
}

/** Since the backup was made, anyone may have taken them. */
async function letGo(context: Context, { members }: PoolRow): Promise<void> {
  for (const { environmentId } of members)
    await context.db.$transaction((tx) => dismiss(tx, context, environmentId, 'taken'));
}

async function tend(context: Context, seen: PoolRow): Promise<void> {
  const { db } = context;
  const { name } = seen;
  const now = await databaseNow(db);
  if (await followBlueprint(context, seen, now)) return;
  const { leaving, toLaunch } = planOf(seen, now);
  if (leaving.size > 0 || hasRecovered(seen) || (seen.turnsAt && seen.turnsAt <= now))
    return db.$transaction((tx) => tidy(tx, context, name));
  try {
    if (toLaunch > 0) await refuseWhileStuck(db, seen);
    for (let count = Math.min(toLaunch, LAUNCHES_IN_A_TURN); count > 0; count--)
      if (!(await launchMember(context, seen))) return;
  } catch (error) {
    const isKnown = isRefusal(error) || isAwsFailure(error);
    if (!isKnown) context.log.error({ err: error, pool: name }, 'A member could not be launched');
    const problem = isKnown
      ? error.message
      : "A member could not be launched. The portal's log says why.";
    await db.$transaction(async (tx) => {
      await lockPool(tx, name);
      await recordFailure(tx, name, problem, { begunAt: now });
    });
  }
}

/** What cannot be deleted would otherwise pile up, with each replacement. */
async function refuseWhileStuck(tx: Tx, { id }: PoolRow): Promise<void> {
  const stuck = await tx.environment.findFirst({
    where: { status: 'delete_failed', owner: { kind: 'system' }, poolMember: { poolId: id } },
  });
  if (stuck)
    throw new Refusal(
      'conflict',
      `Its former member ${stuck.name} could not be torn down, and must go before another is launched.`,
    );
}

/** What a member imports from cannot expire before it, and a member never does. */
async function refuseLeasedExporters(tx: Tx, exporterArns: string[]): Promise<void> {
  const leased = await tx.environment.findFirst({
    where: {
      id: { in: await environmentsWithStacks(tx, exporterArns) },
      protected: false,
      leaseEndsAt: { not: null },
    },
  });
  if (leased)
    throw new Refusal(
      'conflict',
      `Its members import from ${leased.name}, which they would keep from ever expiring. Protect that, or give it no expiry.`,
    );
}

function planOf(pool: PoolRow, now: Date) {
  return planPool(pool, pool.members.map(memberOf), now);
}

async function lockAndReadPool(tx: Tx, name: string) {
  await lockPool(tx, name);
  return tx.pool.findUnique({ where: { name }, include: poolInclude });
}

/** Says whether the blueprint has changed since the pool last looked. */
async function followBlueprint(context: Context, pool: PoolRow, now: Date): Promise<boolean> {
  const { db } = context;
  const { name } = pool;
  const blueprint = await db.blueprint.findUnique({ where: { slug: pool.blueprint } });
  const versionId =
    blueprint?.retirement === 'archived' ? null : (blueprint?.currentVersionId ?? null);
  if (versionId === pool.versionId) return false;
  const outcome = await contentsOfPool(context, requestOf(pool, pool.target.name)).catch(
    (error: unknown) => {
      if (!isRefusal(error)) throw error;
      return error.message;
    },
  );
  await db.$transaction(async (tx) => {
    await lockPool(tx, name);
    // An admin's change in between has set `failedAt`, and worked all this out itself.
    const { count } = await tx.pool.updateMany({
      where: { name, versionId: pool.versionId, failedAt: pool.failedAt },
      data: {
        ...NO_TROUBLE,
        ...(typeof outcome === 'string' ? { versionId, key: null } : outcome.kept),
      },
    });
    if (count > 0 && typeof outcome === 'string')
      await recordFailure(tx, name, outcome, { begunAt: now, isLasting: true });
  });
  return true;
}

function hasRecovered({ failures, failedAt, awaitsCheck, members }: PoolRow): boolean {
  return (
    failures > 0 &&
    !awaitsCheck &&
    members
      .map(memberOf)
      .some(({ state, createdAt }) => state === 'ready' && createdAt > (failedAt ?? 0))
  );
}

async function tidy(tx: Tx, context: Context, name: string): Promise<void> {
  const pool = await lockAndReadPool(tx, name);
  if (!pool) return;
  const now = await databaseNow(tx);
  const columns = {
    ...opening(jsonColumn(pool, 'hours'), pool.coldMs, now),
    ...(hasRecovered(pool) && NO_TROUBLE),
  };
  await tx.pool.updateMany({ where: { name }, data: columns });
  const { leaving } = planOf({ ...pool, ...columns }, now);
  for (const member of pool.members) {
    const departure = leaving.get(member.environmentId);
    if (
      departure &&
      (await dismiss(tx, context, member.environmentId, departure)) &&
      departure === 'failed'
    )
      await recordFailure(tx, name, failureOf(member), { begunAt: member.createdAt });
  }
}

function failureOf({
  environment: {
    name,
    jobs: [job],
  },
}: MemberRow): string {
  const cause = job ? jsonColumn(job, 'cause') : null;
  return [`${name} failed to launch`, cause?.title ?? culpritOf(cause), cause?.reason]
    .filter(Boolean)
    .join(': ');
}

/** The member and its launch are written together, so a kill leaves both or neither. */
function launchMember(context: Context, pool: PoolRow): Promise<string | undefined> {
  return launchOwn(context, memberName(), requestOf(pool, pool.target.name), {
    seconds: pool.maxAge,
    async isWanted(tx, { version, exporterArns }) {
      await refuseLeasedExporters(tx, exporterArns);
      const current = await lockAndReadPool(tx, pool.name);
      const isSame =
        current?.id === pool.id && current.key === pool.key && current.versionId === version.id;
      return isSame && planOf(current, await databaseNow(tx)).toLaunch > 0;
    },
    async record(tx, environmentId) {
      const createdAt = await databaseNow(tx);
      const checkAt = later(createdAt, pool.coldMs + CHECK_EVERY_MS);
      await tx.poolMember.createMany({
        data: { environmentId, poolId: pool.id, key: pool.key ?? '', createdAt, checkAt },
      });
    },
  });
}
