import { isDeepStrictEqual } from 'node:util';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import { isBlocking } from '@/lib/domain/finding';
import { leaseLimits } from '@/lib/domain/lease/limits';
import { stackCause, type Cause } from '@/lib/domain/lifecycle/cause';
import { inputsForRun } from '@/lib/domain/rehearsal/inputs';
import { ACTIVE_STATUSES } from '@/lib/domain/rehearsal/run';
import { HOUR, MINUTE } from '@/lib/domain/typed-time';
import { invalidField, isRefusal, refuseErrors, type Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { lockKey, shareKey } from '@/lib/server/db/locks';
import { contentsOf } from '../blueprints/contents';
import { lockBlueprint } from '../blueprints/lock';
import { requireVersion } from '../blueprints/versions';
import type { Context } from '../context';
import { presetInputs } from '../environments/blueprint-values';
import { launchOwn } from '../environments/own-launch';
import { expectedResources, forecastFor } from '../forecasts/launch';
import { EXPIRY_LOCK } from '../leases/hold';
import { isHeldByRestore } from '../leases/restore';
import { environmentNameFor } from './check-inputs';
import { conclude } from './conclude';
import { findSettings, lockWithSource, readRun, type Run, type Settings } from './rows';

/** Blueprints that share an hour would else run into the account's quotas, such as its five VPCs. */
export const AT_ONCE_ON_A_TARGET = 3;
const SHORTEST_LEASE = 4 * HOUR;
/** Its teardown costs time too. */
const LEAST_COSTED = 15 * MINUTE;
const AFTER_RESTORE = 'It waits until an admin resumes expiry, since the database was restored.';

/** Launches a queued run if it is its turn. A refusal fails it. */
export async function launchRun(context: Context, run: Run): Promise<void> {
  const settings = await findSettings(context.db, run.blueprintId);
  if (!settings || !(await mayStart(context.db, run, settings))) return;
  try {
    await refuseIfPointless(context.db, run, settings);
    await launchFor(context, run, settings);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    await failToStart(context, run, causeOf(error), settings);
  }
}

/** Given the settings that it was tried with, it fails only if those still stand. */
export async function failToStart(context: Context, run: Run, cause: Cause, tried?: Settings) {
  await context.db.$transaction(async (tx) => {
    await lockWithSource(tx, run.blueprint.slug);
    const present = await readRun(tx, run.id);
    if (present.status !== 'queued' || (tried && !(await stillStand(tx, tried)))) return;
    await conclude(tx, context, present, { failedAt: 'start', cause });
  });
}

async function launchFor(context: Context, run: Run, settings: Settings): Promise<void> {
  const { slug } = run.blueprint;
  const { target } = settings;
  const preset = settings.preset ?? undefined;
  const version = await requireVersion(context.db, context, slug, run.version.number);
  const contents = await contentsOf(context, version);
  const { inputs, findings } = inputsForRun(
    ruledParameters(contents, target.name),
    settings.inputs,
    presetInputs(contents, preset),
  );
  refuseErrors(findings);
  const resources = expectedResources(contents, target, inputs);
  const { seconds } = await forecastFor(context, version, target, resources);
  const ttl = Math.min(Math.max(SHORTEST_LEASE, 3 * seconds), leaseLimits(version, target).max);

  await launchOwn(
    context,
    environmentNameFor(slug),
    {
      blueprint: slug,
      version: version.number,
      target: target.name,
      preset,
      inputs,
      ttl: `${Math.floor(ttl)}s`,
    },
    {
      seconds: Math.ceil(Math.max(LEAST_COSTED, 2 * seconds)),
      async isWanted(tx) {
        await shareKey(tx, EXPIRY_LOCK);
        await lockBlueprint(tx, slug);
        await lockKey(tx, `rehearsals:${target.id}`);
        return (await stillStand(tx, settings)) && mayStart(tx, run, settings);
      },
      record: (tx, environmentId, { target: { id: targetId, simulated } }) =>
        tx.rehearsal.updateMany({
          where: { id: run.id },
          data: {
            status: 'launching',
            environmentId,
            targetId,
            simulated,
            startedAt: new Date(),
            note: null,
          },
        }),
    },
  );
}

async function stillStand(tx: Tx, settings: Settings): Promise<boolean> {
  return isDeepStrictEqual(await findSettings(tx, settings.blueprintId), settings);
}

async function mayStart(tx: Tx, { id, blueprintId }: Run, { targetId }: Settings) {
  const queued = { id, status: 'queued' } as const;
  if (await isHeldByRestore(tx)) {
    await tx.rehearsal.updateMany({
      where: { ...queued, note: null },
      data: { note: AFTER_RESTORE },
    });
    return false;
  }
  const active = { status: { in: ACTIVE_STATUSES } };
  return (
    (await tx.rehearsal.count({ where: queued })) > 0 &&
    (await tx.rehearsal.count({ where: { ...active, blueprintId } })) === 0 &&
    (await tx.rehearsal.count({ where: { ...active, targetId } })) < AT_ONCE_ON_A_TARGET
  );
}

async function refuseIfPointless(tx: Tx, run: Run, { target }: Settings): Promise<void> {
  if (target.removedAt) {
    const message = `The target ${target.name} has been removed. An admin can choose another.`;
    throw invalidField('target', 'unknown_target', message);
  }
  if (run.trigger !== 'nightly') return;
  // Or each night would add a stack that cannot be deleted.
  const [stuck] = await tx.$queryRaw<{ number: number; name: string }[]>`
    SELECT run.number, environment.name
    FROM "Rehearsal" run JOIN "Environment" environment ON environment.id = run."environmentId"
    WHERE run."versionId" = ${run.versionId} AND environment.status = 'delete_failed' LIMIT 1`;
  if (!stuck) return;
  const message = `${stuck.name}, of rehearsal ${stuck.number}, is still not deleted. Nightly runs launch nothing until an admin has torn it down.`;
  throw invalidField('blueprint', 'earlier_run_stuck', message);
}

function causeOf({ code, message, extras }: Refusal): Cause {
  const errors = extras.findings?.filter(isBlocking) ?? [];
  const [first] = errors;
  return {
    ...stackCause('', errors.map((each) => each.message).join('\n') || message),
    kind: first?.code ?? code,
    explanation: null,
    ...(first?.input || first?.field === 'preset'
      ? { actor: 'admin', hint: "Change the inputs in the rehearsal's settings, or the blueprint." }
      : { actor: null, hint: extras.command ?? null }),
  };
}
