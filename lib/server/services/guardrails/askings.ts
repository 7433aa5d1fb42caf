import type { Request } from '@/lib/domain/guardrails/judge';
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
  subject: { id?: string; ownerId: string },
  launchable: Launchable,
  lease: Lease,
  room?: Room,
): Asking {
  const { target, version, footprint } = launchable;
  return {
    ...{ target, room, environmentId: subject.id, ownerId: subject.ownerId },
    blueprint: version.slug,
    hasPlace: subject.id !== undefined,
    request: async () => ({
      ...{ action: 'launch', footprint, ...lease },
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

export function askingToExtend(
  tx: Tx,
  environment: Standing,
  seconds: number | null,
): Promise<Asking> {
  return askingFor(tx, environment, environment.desiredRevisionId, {
    action: 'extend',
    seconds,
    setsLease: true,
  });
}

/** A pool's member counts as new for whoever takes it. */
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
    ...{ environmentId: id, ownerId, target, blueprint: slug, hasPlace: true },
    request: async () => ({
      ...terms,
      footprint: await storedFootprint(tx, revisionId),
      ...priceOf(await estimateOfRevision(tx, revisionId, target.region)),
    }),
  };
}
