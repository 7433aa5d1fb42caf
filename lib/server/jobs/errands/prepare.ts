import { findCause, stackCause, type Cause } from '@/lib/domain/lifecycle/cause';
import { EARLY_VALIDATION } from '@/lib/domain/lifecycle/failure-kinds';
import { withinOf } from '@/lib/domain/lifecycle/nested';
import { MASK, type Masker } from '@/lib/domain/secrets';
import type { Change } from '@/lib/domain/update/changes';
import type { ChangeSet, Prisma, Stack, Target } from '@/lib/generated/prisma/client';
import {
  saysNoChanges,
  type ChangeSetRequest,
  type ChangeSetState,
} from '@/lib/server/aws/change-sets';
import { isAwsFailure, isRepeat, unlessRefused } from '@/lib/server/aws/failure';
import type { Cloud } from '@/lib/server/aws/types';
import { newRequestToken } from '@/lib/server/core/ids';
import { waitUntil } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { openSecrets } from '@/lib/server/db/revision-secrets';
import type { Runtime } from '@/lib/server/services/context';
import {
  MISSING_OUTPUT_ADVICE,
  MissingOutput,
  parametersOf,
} from '@/lib/server/services/environments/wires';
import { sealValues } from '@/lib/server/services/updates/store';
import { withBoundary } from '../steps/boundary';
import { compiledStack, templateText } from '../steps/template';
import { rootUrlOf, uploadNext } from '../steps/upload-template';
import type { Fenced } from './claim';
import { listedChanges, removalsOf } from './listed-changes';

export const turnInclude = {
  stack: true,
  preview: {
    include: {
      from: { select: { id: true, sealedSecrets: true } },
      revision: { include: { version: { select: { blueprint: { select: { adopted: true } } } } } },
      environment: {
        select: {
          target: true,
          stacks: { where: { goneAt: null }, select: { id: true, sealedOutputs: true } },
        },
      },
    },
  },
} satisfies Prisma.ChangeSetInclude;

export interface Turn {
  runtime: Runtime;
  target: Target;
  cloud: Cloud;
  fenced: Fenced;
  row: Prisma.ChangeSetGetPayload<{ include: typeof turnInclude }>;
  stack: Stack;
  secrets: string[];
  mask: Masker;
}

/** What a turn has found out. */
export type Progress = Partial<
  Pick<
    ChangeSet,
    'status' | 'arn' | 'name' | 'isAtAws' | 'isShallow' | 'waitsFor' | 'failures' | 'lostContact'
  >
> & {
  changes?: Change[];
  cause?: Cause;
  uploaded?: [string, string][];
  againInMs?: number;
};

const LOOK_EVERY_MS = 400;
/** How often AWS may fail to find a change set that it has just made. */
const MAX_MISSES = 10;

/** Makes at most one write at AWS. */
export async function prepare(turn: Turn): Promise<Progress> {
  const { cloud, row, stack } = turn;
  if (row.action === 'remove') return { status: 'ready', changes: await removalsOf(turn) };
  if (!row.isAtAws) return create(turn);
  const found = await (row.arn
    ? cloud.changeSets.describe(row.arn)
    : cloud.changeSets.describe(row.name, stack.arn ?? ''));
  if (found) return { arn: found.arn, ...(await read(turn, found)) };
  // The call never arrived, so it is made again under the same name and token.
  if (!row.arn) return create(turn);
  if (row.failures < MAX_MISSES) return { failures: row.failures + 1, againInMs: LOOK_EVERY_MS };
  return failed(turn, 'The change set has been deleted outside the portal.');
}

async function create(turn: Turn): Promise<Progress> {
  const { runtime, cloud, row, stack } = turn;
  const { db, keyring } = runtime;
  const wanted = { ...stack, revision: row.preview.revision };
  const compiled = compiledStack(wanted);
  let values;
  try {
    values = await parametersOf(runtime, wanted, compiled);
  } catch (error) {
    if (!(error instanceof MissingOutput)) throw error;
    return row.waitsFor.length > 0
      ? { status: 'deferred' }
      : failed(turn, error.message, MISSING_OUTPUT_ADVICE);
  }

  const uploaded = jsonColumn(row, 'uploaded');
  const body = await templateText(db, wanted, compiled.templatePath);
  // An adopted template reads back with its non-ASCII text lost. AWS warns against keeping one with loops.
  const keepsTemplate =
    wanted.revision.version.blueprint.adopted && !body.includes('AWS::LanguageExtensions');
  const url = rootUrlOf(wanted, uploaded);
  if (compiled.large && !url && !keepsTemplate) {
    const next = await uploadNext(turn, wanted, uploaded);
    return 'cause' in next ? { status: 'failed', ...next } : { ...next, againInMs: 0 };
  }

  const secrets = openSecrets(keyring, wanted.revision);
  const request: ChangeSetRequest = {
    stackName: stack.name,
    name: row.name,
    template: keepsTemplate ? undefined : url ? { url } : { body },
    parameters: Object.fromEntries(
      Object.entries(withBoundary(values, turn.target, body)).map(([name, value]) => [
        name,
        secrets[name] === MASK ? null : value,
      ]),
    ),
    capabilities: compiled.capabilities,
    withNested: !row.isShallow,
  };
  await cloud.connect();
  await waitUntil(db, await cloud.reserveWrite());
  const { count } = await turn.fenced((dueAt) =>
    db.changeSet.updateMany({
      where: { id: row.id, dueAt },
      data: { isAtAws: true, sealedValues: sealValues(keyring, row.id, values) },
    }),
  );
  return count > 0 ? send(turn, request) : {};
}

async function send(turn: Turn, request: ChangeSetRequest): Promise<Progress> {
  try {
    const { arn, stackArn } = await turn.cloud.changeSets.create(request);
    return stackArn === turn.stack.arn
      ? { arn, againInMs: LOOK_EVERY_MS / 2 }
      : { arn, ...anotherStack(turn) };
  } catch (error) {
    if (saysNoChanges(error)) return { status: 'empty', changes: [], isAtAws: false };
    if (isRepeat(error)) return { againInMs: LOOK_EVERY_MS };
    throw error;
  }
}

async function read(turn: Turn, found: ChangeSetState): Promise<Progress> {
  const { row, stack } = turn;
  const reason = found.reason ?? 'AWS could not make the change set, and gave no reason.';
  if (found.stackArn && found.stackArn !== stack.arn) return anotherStack(turn);
  if (found.status === 'pending') return { againInMs: LOOK_EVERY_MS };
  if (found.status === 'empty') return { status: 'empty', changes: [] };
  if (found.status === 'ready')
    return { status: 'ready', changes: await listedChanges(turn, found) };
  const cause = EARLY_VALIDATION.test(reason) && (await validationCause(turn, found.arn));
  if (cause) return { status: 'failed', cause };
  if (/nested change ?set/i.test(reason) && !row.isShallow) return withoutNested(turn, found.arn);
  const exporters = /No export named/.test(reason) ? await stacksYetToRun(turn) : [];
  const waitsFor = [...row.waitsFor, ...exporters.map((name) => `${name}.(exports)`)];
  return exporters.length > 0 ? { status: 'deferred', waitsFor } : failed(turn, reason);
}

/** Of those before it, which may be about to export what it imports. */
async function stacksYetToRun({ runtime, row, stack }: Turn): Promise<string[]> {
  const { needs = [] } = compiledStack({ ...stack, revision: row.preview.revision });
  const earlier = await runtime.db.changeSet.findMany({
    where: { previewId: row.previewId, stackKey: { in: needs }, status: { not: 'empty' } },
  });
  const hasBegun = (await runtime.db.plan.count({ where: { jobId: row.preview.jobId ?? '' } })) > 0;
  return hasBegun || row.preview.isUndo
    ? []
    : earlier.flatMap(({ stackKey }) => withinOf(stackKey) ?? []);
}

/** AWS fails to look into some nested stacks that it updates well, as where one takes a part of another's output. */
async function withoutNested({ runtime, cloud }: Turn, arn: string): Promise<Progress> {
  await waitUntil(runtime.db, await cloud.reserveWrite());
  await cloud.changeSets.remove(arn).catch(unlessRefused);
  return { name: newRequestToken(), arn: null, isAtAws: false, isShallow: true, againInMs: 0 };
}

/** The reason says only that a check failed. If AWS will not say which, it stands alone. */
async function validationCause(
  { cloud, stack, mask }: Turn,
  changeSetArn: string,
): Promise<Cause | undefined> {
  const errors = await cloud
    .readValidationErrors(stack.arn ?? '', changeSetArn)
    .catch((error: unknown) => (isAwsFailure(error) ? [] : Promise.reject(error)));
  const cause = findCause(
    stack.name,
    errors.map((each) => ({ ...each, reason: each.reason && mask(each.reason) })),
  );
  return cause && { ...cause, within: withinOf(stack.key), operation: 'update' };
}

function anotherStack(turn: Turn): Progress {
  return failed(
    turn,
    `The stack that is called ${turn.stack.name} now is not this environment's, so it was left alone.`,
  );
}

function failed(
  { stack, mask }: Turn,
  reason: string,
  advice?: Pick<Cause, 'hint' | 'actor'>,
): Progress {
  return { status: 'failed', cause: stackCause(stack.name, mask(reason), advice) };
}
