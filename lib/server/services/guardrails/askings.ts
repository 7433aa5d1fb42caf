import type { Request } from '@/lib/domain/guardrails/judge';
import { ACTIVE_JOB_STATUSES, type EnvironmentStatus } from '@/lib/domain/lifecycle/status';
import type { Target } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { estimateOfRevision } from '../cost/bills';
import { estimateOf } from '../cost/estimate';
import type { Resolved } from '../environments/resolve-request';
import { storedFootprint } from './footprints';
import type { Room } from './headroom';
import { priceOf } from './price';
import type { Asking } from './verdict';

export type Lease = Pick<Request, 'seconds' | 'setsLease'>;

/** An environment that exists. */
export interface Standing {
  id: string;
  ownerId: string;
  target: Target;
  desiredRevisionId: string;
  expiresAt: Date | null;
}

export function keptLease({ expiresAt }: Pick<Standing, 'expiresAt'>): Lease {
  const seconds = expiresAt && Math.max(0, Math.round((Number(expiresAt) - Date.now()) / 1000));
  return { seconds, setsLease: false };
}

export type Launchable = Pick<Resolved, 'target' | 'evaluated' | 'footprint'> & {
  version: { slug: string };
};

export function askingToLaunch(
  tx: Tx,
  subject: { id?: string; ownerId: string; status?: EnvironmentStatus },
  launchable: Launchable,
  lease: Lease,
  room?: Room,
): Asking {
  const { target, version, footprint } = launchable;
  return {
    target,
    room,
    environmentId: subject.id,
    ownerId: subject.ownerId,
    blueprint: version.slug,
    // One that waits for a yes may be waiting for its very place.
    hasPlace: subject.id !== undefined && subject.status !== 'pending_approval',
    request: async () => ({
      action: 'launch',
      footprint,
      ...lease,
      ...priceOf(await estimateOf(tx, launchable)),
    }),
  };
}

export async function askingToUpdate(
  tx: Tx,
  environment: Standing,
  revisionId: string,
  room?: Room,
): Promise<Asking> {
  const asking = await askingFor(tx, environment, revisionId, {
    action: 'update',
    ...keptLease(environment),
  });
  const before = await estimateOfRevision(
    tx,
    environment.desiredRevisionId,
    environment.target.region,
  );
  return { ...asking, room, hourlyBefore: before.hourly };
}

/** While an update runs, it could end with either revision, so the dearer one counts. */
export async function revisionToExtend(
  tx: Tx,
  { id, target, desiredRevisionId }: Standing,
): Promise<string> {
  const coming = await tx.preview.findFirst({
    where: { environmentId: id, isUndo: false, job: { status: { in: ACTIVE_JOB_STATUSES } } },
    select: { revisionId: true },
  });
  if (!coming) return desiredRevisionId;
  const hourlyOf = async (revisionId: string) =>
    (await estimateOfRevision(tx, revisionId, target.region)).hourly;
  return (await hourlyOf(desiredRevisionId)) > (await hourlyOf(coming.revisionId))
    ? desiredRevisionId
    : coming.revisionId;
}

export async function askingToExtend(
  tx: Tx,
  environment: Standing,
  seconds: number | null,
): Promise<Asking> {
  const revisionId = await revisionToExtend(tx, environment);
  return askingFor(tx, environment, revisionId, { action: 'extend', seconds, setsLease: true });
}

/** It counts as new for whoever takes it, from a pool or from its owner. */
export async function askingToClaim(
  tx: Tx,
  member: Standing,
  seconds: number | null,
): Promise<Asking> {
  const terms = { action: 'launch', seconds, setsLease: true } as const;
  return { ...(await askingFor(tx, member, member.desiredRevisionId, terms)), hasPlace: false };
}

async function askingFor(
  tx: Tx,
  { id, ownerId, target }: Standing,
  revisionId: string,
  terms: Lease & Pick<Request, 'action'>,
): Promise<Asking> {
  const { slug } = await tx.blueprint.findFirstOrThrow({
    where: { versions: { some: { revisions: { some: { id: revisionId } } } } },
    select: { slug: true },
  });
  return {
    environmentId: id,
    ownerId,
    target,
    blueprint: slug,
    hasPlace: true,
    request: async () => ({
      ...terms,
      footprint: await storedFootprint(tx, revisionId),
      ...priceOf(await estimateOfRevision(tx, revisionId, target.region)),
    }),
  };
}
