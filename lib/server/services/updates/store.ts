import type { CompiledStack } from '@/lib/domain/blueprint/compile-stacks';
import { sortedEntries } from '@/lib/domain/collections';
import { isOfStack } from '@/lib/domain/compose/pieces';
import { HOUR_MS } from '@/lib/domain/duration';
import { pathOf, rootKeyOf, withinOf } from '@/lib/domain/lifecycle/nested';
import { isDeployed } from '@/lib/domain/lifecycle/stack';
import { entryOf } from '@/lib/domain/template/types';
import type { Briefing } from '@/lib/domain/update/briefing';
import { bareChange } from '@/lib/domain/update/changes';
import type { Prisma } from '@/lib/generated/prisma/client';
import { newId, newRequestToken } from '@/lib/server/core/ids';
import type { Keyring } from '@/lib/server/core/keyring';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { wakeErrands } from '@/lib/server/db/wake-ups';
import type { Context } from '../context';
import { keyColumns } from '../environments/launch';
import type { Present } from '../environments/present';
import { isSentAlike, storeRevision } from '../environments/revisions';
import { remainingStacks, type Root } from '../environments/start-job';
import { parametersIfKnown } from '../environments/wires';
import type { ResolvedUpdate } from './resolve';

/** For how long a preview, or an update that needs a yes, waits for one. */
export const LAPSES_AFTER_MS = HOUR_MS;

/** Writes down all the change sets that an update needs, before any is asked for. Needs the row lock. */
export async function storeUpdate(
  tx: Tx,
  context: Context,
  present: Present,
  resolved: ResolvedUpdate,
): Promise<string> {
  const { actor, keyring } = context;
  const { id: environmentId, desiredRevisionId: fromId, stacks } = present;
  const key = keyColumns(context, environmentId, resolved.keyPair);
  if (key) await tx.environment.updateMany({ where: { id: environmentId }, data: key });
  // Then nobody can tell what the stacks were last sent, so AWS is asked about each.
  const isInDoubt =
    resolved.changedOutside.length > 0 ||
    stacks.some(({ aheadAtId, changedOutsideAt }) => aheadAtId ?? changedOutsideAt);
  return storePreview(
    tx,
    keyring,
    {
      environmentId,
      fromId,
      briefing: resolved.briefing,
      requestedById: actor.id,
      revisionId: await storeRevision(tx, context, resolved),
      lapsesAt: later(await databaseNow(tx), LAPSES_AFTER_MS),
    },
    async (stack, old) => !isInDoubt && isSentAlike(tx, keyring, resolved, stack, old),
  );
}

type NewPreview = Omit<Prisma.PreviewCreateManyInput, 'id' | 'briefing'> & { briefing: Briefing };
type Row = Prisma.ChangeSetCreateManyInput;

export async function storePreview(
  tx: Tx,
  keyring: Keyring,
  columns: NewPreview,
  isUnchanged: (stack: CompiledStack, old: Root) => Promise<boolean> | boolean,
): Promise<string> {
  const { environmentId, revisionId, briefing, isUndo } = columns;
  const previewId = newId('prv');
  await tx.preview.createMany({ data: { ...columns, id: previewId } });
  const revision = await tx.revision.findUniqueOrThrow({ where: { id: revisionId } });
  const roots = await remainingStacks(tx, environmentId);
  // An undo has no preview to show, so each of its change sets is made when its turn comes.
  const toPrepare = isUndo
    ? ({ status: 'deferred' } as const)
    : ({ status: 'preparing', dueAt: await databaseNow(tx) } as const);
  const rows: Row[] = [];
  const blank = (stackKey: string) => ({
    id: newId('cs'),
    previewId,
    position: rows.length,
    stackKey,
    name: newRequestToken(),
  });

  for (const stack of jsonColumn(revision, 'compiled')) {
    const old = roots.find(({ key, status }) => key === stack.key && isDeployed(status));
    const row = { ...blank(stack.key), stackId: old?.id, waitsFor: awaitedBy(stack, rows) };
    if (!old) {
      rows.push({ ...row, action: 'add', status: 'ready', changes: additionsOf(stack, briefing) });
      continue;
    }
    const values =
      (await isUnchanged(stack, old)) &&
      (await parametersIfKnown({ db: tx, keyring }, { environmentId, revision }, stack));
    const isEmpty = values && !(isUndo && row.waitsFor.length > 0);
    // What such a stack gives now is neither what this one has, nor what it will get.
    const takesFromAhead = roots.some(
      ({ key, aheadAtId }) =>
        aheadAtId && row.waitsFor.some((output) => output.startsWith(`${withinOf(key)}.`)),
    );
    const state = isEmpty
      ? ({ status: 'empty', sealedValues: sealValues(keyring, row.id, values) } as const)
      : takesFromAhead
        ? ({ status: 'deferred' } as const)
        : toPrepare;
    rows.push({ ...row, action: 'update', ...state });
  }
  for (const { id: stackId, key } of roots.filter(
    ({ id }) => !rows.some((row) => row.stackId === id),
  ))
    rows.push({ ...blank(key), stackId, action: 'remove', ...toPrepare });

  await tx.changeSet.createMany({ data: rows });
  await wakeErrands(tx);
  return previewId;
}

/** The outputs that a stack takes from those before it that may change. */
function awaitedBy({ wiring = {} }: CompiledStack, earlier: Row[]): string[] {
  const mayChange = (name: string) =>
    earlier.some(
      ({ stackKey, status, waitsFor }) =>
        stackKey === rootKeyOf(name) && (status !== 'empty' || (waitsFor as string[]).length > 0),
    );
  const pieces = Object.values(wiring).flat().filter(isOfStack);
  const awaited = pieces.filter(({ stack }) => mayChange(stack));
  return [
    ...new Set(
      awaited.map(({ stack, output = 'StackName' }) =>
        pathOf({ within: stack, logicalId: output }),
      ),
    ),
  ];
}

function additionsOf({ resources }: CompiledStack, { influence }: Briefing) {
  return resources.map((resource) => ({
    ...bareChange('add', resource),
    inputs: entryOf(influence.resources, pathOf(resource)) ?? influence.otherwise,
  }));
}

/** In one order, since Postgres reorders the keys of the wiring that they come from. */
function textOf(values: Record<string, string>): string {
  return JSON.stringify(sortedEntries(values));
}

export function sealValues(
  keyring: Keyring,
  changeSetId: string,
  values: Record<string, string>,
): string {
  return keyring.seal(textOf(values), changeSetId);
}

export function wasMadeWith(
  keyring: Keyring,
  row: { id: string; sealedValues: string | null },
  values: Record<string, string> | undefined,
): boolean {
  return Boolean(
    values && row.sealedValues && keyring.open(row.sealedValues, row.id) === textOf(values),
  );
}
