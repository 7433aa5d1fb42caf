import type { PutEnvironment } from '@/lib/contracts/environments';
import { maskedInputs } from '@/lib/domain/blueprint/compile';
import { readyNotice } from '@/lib/domain/notices/wording';
import { valuesToMatch } from '@/lib/domain/pools/poolable';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { lockEnvironment } from '@/lib/server/db/locks';
import type { Context } from '../context';
import { meter } from '../cost/meter';
import { lockAndRead } from '../environments/locked';
import type { Read } from '../environments/resolve-request';
import { askingToClaim } from '../guardrails/askings';
import { needsOf } from '../guardrails/verdict';
import { setLease } from '../leases/deadline';
import { tellOwner } from '../notifications/tell';
import { keyOf } from './contents';
import { memberOf, memberSelect, type MemberRow } from './members';

export interface Match {
  key: string;
  /** Several pools may keep the same. */
  pools: { id: string; name: string }[];
  hasMembers: boolean;
}

/** The pools that keep just what a request asks for. */
export async function findMatch(
  db: Tx,
  { version, target, contents, inputs }: Read,
  request: PutEnvironment,
): Promise<Match | undefined> {
  const values = valuesToMatch(contents, target.name, inputs);
  if (!values || request.simulateFailure || request.simulateStall) return undefined;
  const key = keyOf(version.id, target.id, values);
  const pools = await db.pool.findMany({
    where: { blueprint: version.slug, targetId: target.id, key },
    select: {
      id: true,
      name: true,
      members: {
        where: { leftAt: null, key, environment: { status: 'ready' } },
        select: { key: true },
        take: 1,
      },
    },
    orderBy: { name: 'asc' },
  });
  return pools.length > 0
    ? { key, pools, hasMembers: pools.some(({ members }) => members.length > 0) }
    : undefined;
}

export async function recordMiss(tx: Tx, { pools }: Match): Promise<void> {
  // It may have been removed since.
  await tx.$executeRaw`INSERT INTO "PoolDemand" ("poolId") SELECT id FROM "Pool" WHERE id = ${pools[0]?.id} FOR KEY SHARE`;
}

/** Makes a ready member the caller's, and gives its id. It calls no AWS. What needs a yes gets none. */
export async function claimMember(
  tx: Tx,
  context: Context,
  match: Match,
  read: Read,
): Promise<string | undefined> {
  const { actor } = context;
  const { subject, ttl, version, target } = read;
  const member = await lockReadyMember(tx, match);
  if (!member) return undefined;
  const { environmentId: id, poolId } = member;
  const waiting = await lockAndRead(tx, id);
  const needs = await needsOf(tx, await askingToClaim(tx, { ...waiting, ownerId: actor.id }, ttl));
  if (needs.length > 0) return undefined;

  const { now } = waiting;
  await tx.poolMember.updateMany({
    where: { environmentId: id },
    data: { leftAt: now, departure: 'claimed', checkAt: null },
  });
  await tx.poolDemand.createMany({ data: { poolId, savedMs: launchMsOf(member) } });
  const { desiredRevision } = await tx.environment.update({
    where: { id },
    data: { ownerId: actor.id, name: subject.name, launchTtl: ttl, createdAt: now },
    select: { desiredRevision: { select: { parameters: true } } },
  });
  const environment = await lockAndRead(tx, id);
  const expiresAt = await setLease(tx, environment, ttl, { byOwner: true });
  await meter(tx, id);
  await tellOwner(tx, environment, readyNotice(environment, expiresAt, environment.timeZone));
  await recordAudit(tx, actor, 'environment.launch', environment, {
    pool: match.pools.find((pool) => pool.id === poolId)?.name,
    blueprint: version.slug,
    version: version.number,
    target: target.name,
    inputs: maskedInputs(jsonColumn(desiredRevision, 'parameters')),
    expiresAt: expiresAt?.toISOString() ?? null,
  });
  return id;
}

/** The oldest that no other claim holds. After a restore, any of them may be someone's already. */
async function lockReadyMember(tx: Tx, { key, pools }: Match) {
  const passed: string[] = [];
  for (;;) {
    const [found] = await tx.$queryRaw<{ id: string }[]>`
      SELECT member."environmentId" AS id FROM "PoolMember" member
      JOIN "Environment" environment ON environment.id = member."environmentId"
      WHERE member."poolId" = ANY(${pools.map(({ id }) => id)}) AND member.key = ${key}
        AND member."leftAt" IS NULL AND environment.status = 'ready' AND environment.id <> ALL(${passed})
        AND NOT EXISTS (SELECT FROM "Installation" WHERE "expiryHold" = 'restore')
      ORDER BY member."createdAt" LIMIT 1 FOR NO KEY UPDATE OF member SKIP LOCKED`;
    if (!found) return undefined;
    await lockEnvironment(tx, found.id);
    const row = await tx.poolMember.findUniqueOrThrow({
      where: { environmentId: found.id },
      select: { ...memberSelect, poolId: true },
    });
    if (memberOf(row).state === 'ready') return row;
    passed.push(found.id);
  }
}

function launchMsOf({
  environment: {
    jobs: [job],
  },
}: MemberRow): number {
  return job?.finishedAt ? Number(job.finishedAt) - Number(job.createdAt) : 0;
}
