import { isDeepStrictEqual } from 'node:util';
import { UNEVALUATED, type Bill } from '@/lib/domain/cost/bill';
import { spanRateOf } from '@/lib/domain/cost/span';
import { pathOf, withinOf } from '@/lib/domain/lifecycle/nested';
import {
  ACTIVE_JOB_STATUSES,
  isWaiting,
  type EnvironmentStatus,
} from '@/lib/domain/lifecycle/status';
import type { Prisma } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow } from '@/lib/server/db/clock';
import { billOfRevision, estimateOfRevision, findBill } from './bills';
import { estimateOfBill } from './estimate';
import { editionOfRates } from './rate-rows';

/** Those in which only some of its resources may exist. */
const PARTLY_UP: EnvironmentStatus[] = ['failed', 'deleting', 'delete_failed'];
const GONE = ['DELETE_COMPLETE', 'DELETE_SKIPPED', 'CREATE_FAILED'];

const select = {
  id: true,
  name: true,
  status: true,
  ownerId: true,
  desiredRevisionId: true,
  target: { select: { id: true, region: true, simulated: true } },
  desiredRevision: {
    select: { version: { select: { tags: true, blueprint: { select: { slug: true } } } } },
  },
  jobs: { where: { status: { in: ACTIVE_JOB_STATUSES } }, select: { kind: true, previewId: true } },
  sleepers: { select: { path: true }, take: 1 },
} satisfies Prisma.EnvironmentSelect;
type Metered = Prisma.EnvironmentGetPayload<{ select: typeof select }>;

/**
 * Brings the ledger up to date with an environment: where its price or its owner has changed, one
 * span ends and the next starts. It is safe to repeat. Needs the row lock.
 */
export async function meter(tx: Tx, environmentId: string): Promise<void> {
  const environment = await tx.environment.findUniqueOrThrow({
    where: { id: environmentId },
    select,
  });
  if (environment.status === 'deleted' || isWaiting(environment.status))
    return stopMeter(tx, environmentId);
  // Read before the rates, so that a change between the two is noticed later.
  const edition = await editionOfRates(tx);
  const bill = await findBill(tx, environment.desiredRevisionId);
  const { committed, ...facts } = await factsOf(tx, environment, bill);
  const upkeep = { committed, status: environment.status, edition: bill ? edition : null };

  const open = await tx.span.findFirst({ where: { environmentId, endsAt: null } });
  if (open && isDeepStrictEqual(open, { ...open, ...facts })) {
    await tx.span.updateMany({ where: { id: open.id }, data: upkeep });
    return;
  }
  const now = await databaseNow(tx);
  if (open) await tx.span.updateMany({ where: { id: open.id }, data: { endsAt: now } });
  await tx.span.createMany({ data: { ...facts, ...upkeep, environmentId, startsAt: now } });
}

export async function stopMeter(tx: Tx, environmentId: string): Promise<void> {
  await tx.span.updateMany({
    where: { environmentId, endsAt: null },
    data: { endsAt: await databaseNow(tx) },
  });
}

async function factsOf(tx: Tx, environment: Metered, stored: Bill | undefined) {
  const { id, name, status, ownerId, target, desiredRevisionId: revisionId } = environment;
  const { tags: blueprintTags, blueprint } = environment.desiredRevision.version;
  const whole = stored ?? (await billOfRevision(tx, revisionId));
  const bill = PARTLY_UP.includes(status) ? await standingPartOf(tx, id, whole) : whole;
  const estimate = await estimateOfBill(tx, bill, target.region);
  const asleep = isAsleep(environment);
  const teams = await tx.team.findMany({ where: { members: { some: { principalId: ownerId } } } });
  teams.sort((one, other) => (one.id < other.id ? -1 : 1));
  return {
    name,
    ownerId,
    revisionId,
    blueprintTags,
    asleep,
    targetId: target.id,
    simulated: target.simulated,
    blueprint: blueprint.slug,
    teamIds: teams.map((team) => team.id),
    teamNames: teams.map((team) => team.name),
    ...spanRateOf(bill, estimate.lines, asleep),
    committed:
      status === 'deleting' ? 0 : Math.max(estimate.hourly, await updatedHourly(tx, environment)),
  };
}

function isAsleep({ status, sleepers, jobs: [job] }: Metered): boolean {
  if (status === 'asleep') return true;
  const isStarting = job?.kind === 'wake' || job?.kind === 'launch' || job?.kind === 'sleep';
  return status !== 'ready' && !isStarting && sleepers.length > 0;
}

async function updatedHourly(tx: Tx, { jobs: [job], target }: Metered): Promise<number> {
  const preview =
    job?.previewId &&
    (await tx.preview.findUnique({ where: { id: job.previewId }, select: { revisionId: true } }));
  return preview ? (await estimateOfRevision(tx, preview.revisionId, target.region)).hourly : 0;
}

/** A launch that was rolled back stops paying, and one that was not pays for what it made. */
async function standingPartOf(tx: Tx, environmentId: string, bill: Bill): Promise<Bill> {
  const rows = await tx.resource.findMany({
    where: {
      stack: { environmentId, goneAt: null },
      physicalId: { not: '' },
      status: { notIn: GONE },
    },
    select: { logicalId: true, stack: { select: { key: true } } },
  });
  const standing = new Set(
    rows.map(({ logicalId, stack }) => pathOf({ within: withinOf(stack.key), logicalId })),
  );
  return bill.filter(({ resource, resourceType }) =>
    resourceType === UNEVALUATED ? standing.size > 0 : standing.has(resource),
  );
}
