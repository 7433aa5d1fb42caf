import type { PutEnvironment } from '@/lib/contracts/environments';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import type { Job, Prisma } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { lockEnvironment, lockKey } from '@/lib/server/db/locks';
import { givenInputs } from '@/lib/server/db/revision-secrets';
import { withoutFiles } from '../blueprints/versions';
import type { Context } from '../context';
import { matchingRef, requireAccess } from './access';

const revisionArgs = {
  omit: { compiled: true },
  include: {
    version: { ...withoutFiles, include: { blueprint: { select: { slug: true, adopted: true } } } },
  },
} satisfies Prisma.RevisionDefaultArgs;

/** The environment that a request finds already there, with the inputs that it was given. */
export type Present = NonNullable<Awaited<ReturnType<typeof findPresent>>>;

/** Only changes look for it, so it refuses whoever may only view. */
export async function findPresent(context: Context, ref: string) {
  const row = await context.db.environment.findFirst({
    where: matchingRef(context, ref),
    include: {
      target: true,
      booking: true,
      desiredRevision: revisionArgs,
      stacks: { where: { parentId: null, goneAt: null }, omit: { outputs: true } },
      jobs: { orderBy: { number: 'desc' }, take: 1 },
    },
  });
  if (!row) return undefined;
  await requireAccess(context.db, context, row, 'manage');
  const { desiredRevision, jobs, ...environment } = row;
  return {
    ...environment,
    ...settingsOf(context, desiredRevision),
    launched: row.appliedRevisionId !== null,
    job: jobs[0] as Job,
  };
}

export type Settings = ReturnType<typeof settingsOf>;

function settingsOf(
  { keyring }: Context,
  revision: Prisma.RevisionGetPayload<typeof revisionArgs>,
) {
  return {
    version: { ...revision.version, ...revision.version.blueprint },
    inputs: givenInputs(keyring, revision),
    secretNames: jsonColumn(revision, 'parameters')
      .filter(({ given, secret }) => given && secret)
      .map(({ name }) => name),
  };
}

/** The version and inputs that a preview leads to. */
export async function previewedSettings(context: Context, id: string): Promise<Settings> {
  const { revision } = await context.db.preview.findUniqueOrThrow({
    where: { id },
    select: { revision: revisionArgs },
  });
  return settingsOf(context, revision);
}

/** Refuses a request that is for another environment than the one that has its name. */
export function refuseAnother(present: Present, request: PutEnvironment): void {
  const { name, status, target, version } = present;
  if (status === 'deleting' || status === 'deleted') {
    const advice =
      status === 'deleted' ? 'Launch a new one' : 'Wait until it is gone, or choose another name';
    throw new Refusal(
      'conflict',
      `The environment ${name} ${status === 'deleted' ? 'has been' : 'is being'} torn down. ${advice}.`,
    );
  }
  if (status === 'delete_failed')
    throw conflict(name, 'could not be torn down, and parts of it remain');
  // An adopted stack can move to a blueprint, such as one that was made of its template.
  if (request.blueprint !== version.slug && !version.adopted)
    throw conflict(name, `was launched from the blueprint ${version.slug}`);
  if ((request.target ?? target.name) !== target.name)
    throw conflict(name, `is on the target ${target.name}`);
}

function conflict(name: string, fact: string): Refusal {
  return new Refusal(
    'conflict',
    `The environment ${name} ${fact}. Tear it down first, or choose another name.`,
  );
}

export function refuseIfBusy(name: string, job: Job): void {
  if (!isActiveJob(job)) return;
  const state =
    job.status === 'awaiting_confirmation'
      ? 'waits for a yes. Confirm or cancel that first'
      : 'is still running. Wait for it to end';
  throw new Refusal(
    'conflict',
    `The environment ${name} is busy: its ${job.kind} (job ${job.number}, ${job.id}) ${state}.`,
  );
}

export function latestJobOf(tx: Tx, environmentId: string): Promise<Job> {
  return tx.job.findFirstOrThrow({ where: { environmentId }, orderBy: { number: 'desc' } });
}

/** Locks the name too, so that of two requests for a new one the second sees the first's row. */
export async function lockIfUnchanged(
  tx: Tx,
  context: Context,
  ref: string,
  present: Present | undefined,
): Promise<boolean> {
  await lockKey(tx, `environment:${context.actor.id}:${ref}`);
  if (!present) return (await tx.environment.count({ where: matchingRef(context, ref) })) === 0;
  const { id, status, desiredRevisionId, publicKey } = present;
  await lockEnvironment(tx, id);
  return (
    (await tx.environment.count({ where: { id, status, desiredRevisionId, publicKey } })) === 1
  );
}

const MAX_ATTEMPTS = 5;

/** All is checked before the transaction, so `attempt` gives `undefined` if another request got in between. */
export async function withPresent<T>(
  context: Context,
  ref: string,
  attempt: (present: Present | undefined) => Promise<T | undefined>,
): Promise<T> {
  for (let count = 0; count < MAX_ATTEMPTS; count++) {
    const result = await attempt(await findPresent(context, ref));
    if (result) return result;
  }
  throw new Refusal('conflict', `Something else keeps changing ${ref}, so try again.`);
}
