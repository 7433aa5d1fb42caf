import type { Environment } from '@/lib/contracts/environments';
import type { Access } from '@/lib/contracts/sharing';
import type { LostContact } from '@/lib/contracts/targets';
import { maskedInputs } from '@/lib/domain/blueprint/compile';
import { withinOf } from '@/lib/domain/lifecycle/nested';
import { consoleUrl } from '@/lib/domain/lifecycle/stack';
import { withCurrentAddresses } from '@/lib/domain/sleep/addresses';
import type { Job as JobRow, Prisma, Stack } from '@/lib/generated/prisma/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { bookingView } from '../bookings/rows';
import { isCurator, type Context } from '../context';
import { jobView } from '../jobs/view';
import { leaseView } from '../leases/view';
import { zoneSelect } from '../principals/time-zone';
import { scheduleView } from '../sleep/view';
import { blueprintsOpenTo } from '../teams/visibility';
import { receiptInclude, receiptView } from '../teardown/view';
import { accessOf } from './access';

export const revisionSelect = {
  parameters: true,
  version: {
    select: {
      number: true,
      name: true,
      hash: true,
      commit: true,
      publishedAt: true,
      leaseDefault: true,
      leaseMax: true,
      blueprint: {
        select: {
          id: true,
          slug: true,
          adopted: true,
          currentVersion: { select: { number: true } },
        },
      },
    },
  },
} satisfies Prisma.RevisionSelect;

export const environmentInclude = {
  owner: { select: { id: true, name: true, ...zoneSelect } },
  target: { select: { name: true, simulated: true, leaseDefault: true, leaseMax: true } },
  importers: { select: { importer: { select: { id: true, name: true } } } },
  receipt: receiptInclude,
  booking: true,
  desiredRevision: { select: revisionSelect },
  stacks: {
    where: { parentId: null },
    orderBy: [{ revision: { createdAt: 'desc' } }, { position: 'asc' }],
  },
  jobs: { orderBy: { number: 'desc' }, take: 1 },
} satisfies Prisma.EnvironmentInclude;

export type EnvironmentRow = Prisma.EnvironmentGetPayload<{ include: typeof environmentInclude }>;

/** Gives the function that shows each of these rows as the caller is to see it. */
export async function environmentViewer(
  context: Context,
  rows: EnvironmentRow[],
): Promise<(row: EnvironmentRow) => Environment> {
  const { db } = context;
  const blueprintOf = (row: EnvironmentRow) => row.desiredRevision.version.blueprint.id;
  const [access, hidden] = await Promise.all([
    accessOf(db, context, rows),
    isCurator(context) || rows.length === 0
      ? []
      : db.blueprint.findMany({
          where: {
            id: { in: [...new Set(rows.map(blueprintOf))] },
            NOT: blueprintsOpenTo(context),
          },
          select: { id: true },
        }),
  ]);
  return (row) =>
    environmentView(row, access(row), !hidden.some(({ id }) => id === blueprintOf(row)));
}

function environmentView(row: EnvironmentRow, access: Access, seesBlueprint: boolean): Environment {
  const { version } = row.desiredRevision;
  // A failed launch's stack is shown beside its successor only for as long as it exists.
  const stacks = row.stacks.filter(
    (stack) => stack.revisionId === row.desiredRevisionId || !stack.goneAt,
  );
  return {
    id: row.id,
    name: row.name,
    status: row.status,
    launched: row.appliedRevisionId !== null,
    adopted: version.blueprint.adopted,
    owner: { id: row.owner.id, name: row.owner.name },
    access,
    blueprint: {
      slug: version.blueprint.slug,
      version: version.number,
      name: version.name,
      hash: version.hash,
      commit: version.commit,
      published: version.publishedAt !== null,
      currentVersion: version.blueprint.currentVersion?.number ?? null,
      visible: seesBlueprint,
    },
    target: row.target.name,
    simulated: row.target.simulated,
    inputs: maskedInputs(jsonColumn(row.desiredRevision, 'parameters')),
    outputs: Object.fromEntries(outputsOf(row).map(({ key, value }) => [key, value])),
    expiresAt: row.expiresAt?.toISOString() ?? null,
    lease: leaseView(row),
    protected: row.protected,
    schedule: scheduleView(row),
    booking: row.booking && bookingView(row.booking),
    stacks: stacks.map(({ name, arn, status, accountId, region, ...stack }) => ({
      key: withinOf(stack.key) ?? null,
      name,
      stackId: arn,
      status,
      accountId,
      region,
      consoleUrl: arn && !row.target.simulated ? consoleUrl(arn) : null,
      terminationProtection: stack.protectionOn,
      protectionError: stack.protectionError,
      changedOutsideAt: stack.changedOutsideAt?.toISOString() ?? null,
      ahead: stack.aheadAtId !== null,
    })),
    // An environment is created together with its first job.
    job: jobView(row.jobs[0] as JobRow),
    receipt: receiptView(row),
    lostContact: lostContactOf(stacks),
    sequence: row.sequence,
    lastEventId: row.lastEventId,
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}

export function outputsOf(row: EnvironmentRow) {
  const moves = jsonColumn(row, 'moves');
  return row.stacks
    .filter((stack) => stack.revisionId === shownRevisionOf(row) && !stack.goneAt)
    .flatMap((stack) => jsonColumn(stack, 'outputs') ?? [])
    .filter(({ internal }) => !internal)
    .toSorted((one, other) => Number(other.featured ?? 0) - Number(one.featured ?? 0))
    .map((output) => ({ ...output, value: withCurrentAddresses(output.value, moves) }));
}

/** After a failed step or stack, the outputs of what is up help to look into it. */
function shownRevisionOf({ status, desiredRevisionId, appliedRevisionId }: EnvironmentRow) {
  return status === 'failed' ? desiredRevisionId : appliedRevisionId;
}

export function lostContactOf(
  stacks: Pick<Stack, 'lostContact' | 'lostContactCommand'>[],
): LostContact | null {
  const stack = stacks.find(({ lostContact }) => lostContact);
  return stack?.lostContact
    ? { message: stack.lostContact, command: stack.lostContactCommand }
    : null;
}
