import type { ResourceDrift, StackDrift } from '@/lib/domain/drift';
import { withinOf } from '@/lib/domain/lifecycle/nested';
import { backoffMs } from '@/lib/domain/lifecycle/pacing';
import { isPresent } from '@/lib/domain/lifecycle/resources';
import { STACK_RESOURCE_TYPE } from '@/lib/domain/lifecycle/stack-status';
import { MASK, maskerFor } from '@/lib/domain/secrets';
import { shownValue } from '@/lib/domain/shown-value';
import { isAwsFailure, isDenied, isRefused, isThrottled } from '@/lib/server/aws/failure';
import { announceChange } from '@/lib/server/db/changes';
import { databaseNow, later, waitUntil } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import {
  openOutputs,
  revisionsOf,
  secretsOf,
  updatesInclude,
} from '@/lib/server/db/revision-secrets';
import type { Runtime } from '@/lib/server/services/context';
import { withErrand, type Fenced } from './claim';

const LOOK_EVERY_MS = 1000;
const MAX_FAILURES = 4;
const PATIENCE_MS = 30 * 60_000;
const UNSUPPORTED = 'CloudFormation cannot check this type of resource for drift.';
const DENIED =
  "The target's credentials need cloudformation:DetectStackDrift, DetectStackResourceDrift, DescribeStackDriftDetectionStatus and DescribeStackResourceDrifts.";

/** One turn of a check: it starts the detection of one stack or, once all are started, reads one. */
export function advanceDriftCheck(runtime: Runtime, id: string): Promise<void> {
  return withErrand(
    runtime,
    ({ where, data }) => runtime.db.driftCheck.updateMany({ where: { id, ...where }, data }),
    (fenced) => takeTurn(runtime, id, fenced),
  );
}

async function takeTurn(runtime: Runtime, id: string, fenced: Fenced): Promise<void> {
  const { db, aws } = runtime;
  const row = await db.driftCheck.findUnique({
    where: { id },
    include: { environment: { select: { target: true } } },
  });
  if (!row) return;
  const cloud = aws.cloudOf(row.environment.target);
  const checked = jsonColumn(row, 'checked');
  const open = checked.filter(({ resources }) => !resources);
  const part = open.find(({ detectionId }) => !detectionId) ?? open[0];
  let [pauseMs, failures] = [0, 0];

  if (part) {
    const arn = (await db.stack.findUnique({ where: { id: part.stackId } }))?.arn ?? '';
    const end = async (found: ResourceDrift[], why: string) =>
      Object.assign(part, {
        resources: await resultsOf(runtime, part, found, why),
        hasFailed: why !== UNSUPPORTED,
      });
    try {
      if (!part.detectionId) {
        await waitUntil(db, await cloud.reserveWrite());
        part.detectionId = await cloud.drift.detect(arn);
      } else {
        const result = await cloud.drift.read(arn, part.detectionId);
        if (result) await end(result.resources, result.failure ?? UNSUPPORTED);
        else if ((await databaseNow(db)) > later(row.startedAt, PATIENCE_MS))
          await end([], 'AWS did not finish the check in time.');
        else pauseMs = LOOK_EVERY_MS;
      }
    } catch (error) {
      if (!isAwsFailure(error)) throw error;
      failures = row.failures + 1;
      if (isRefused(error) || (failures >= MAX_FAILURES && !isThrottled(error)))
        await end([], isDenied(error) ? DENIED : error.message);
      else pauseMs = backoffMs(failures, Math.random());
    }
  }

  const isDone = checked.every(({ resources }) => resources);
  await fenced((dueAt) =>
    db.$transaction(async (tx) => {
      if (isDone) await announceChange(tx, row.environmentId);
      const now = await databaseNow(tx);
      await tx.driftCheck.updateMany({
        where: { id, dueAt },
        data: {
          checked,
          failures,
          dueAt: isDone ? null : later(now, pauseMs),
          finishedAt: isDone ? now : null,
        },
      });
    }),
  );
}

/** A line for each of a stack's resources. AWS leaves out those that it did not check, and `why` explains that. */
async function resultsOf(
  { db, keyring }: Runtime,
  { stackId }: StackDrift,
  found: ResourceDrift[],
  why: string,
): Promise<ResourceDrift[]> {
  const { key, resources, revision, environment } = await db.stack.findUniqueOrThrow({
    where: { id: stackId },
    include: {
      resources: true,
      revision: { select: { id: true, sealedSecrets: true } },
      environment: {
        select: { previews: updatesInclude, stacks: { select: { id: true, sealedOutputs: true } } },
      },
    },
  });
  const secrets = [
    ...secretsOf(keyring, [revision, ...revisionsOf(environment)]),
    ...environment.stacks.flatMap((each) => Object.values(openOutputs(keyring, each))),
  ];
  const mask = maskerFor(secrets);
  const told = new Set(found.map(({ logicalId }) => logicalId));
  const untold = resources
    .filter((each) => isPresent(each) && !told.has(each.logicalId))
    .map(({ logicalId, resourceType, physicalId }): ResourceDrift => ({
      logicalId,
      resourceType,
      physicalId,
      status: 'not_checked',
      differences: [],
      note: null,
    }));
  return [...found, ...untold]
    .filter(
      ({ resourceType, status }) => resourceType !== STACK_RESOURCE_TYPE || status === 'deleted',
    )
    .map((drift) => ({
      ...drift,
      within: withinOf(key),
      physicalId: drift.physicalId && mask(drift.physicalId),
      note: drift.status === 'not_checked' ? mask(drift.note ?? why) : null,
      differences: drift.differences.map(({ path, expected, actual }) => {
        const shown = shownValue(path, expected, secrets);
        // What has taken a secret's place is most likely a secret too.
        return {
          path,
          expected: shown,
          actual: actual !== null && shown === MASK ? MASK : shownValue(path, actual, secrets),
        };
      }),
    }));
}
