import { isDeepStrictEqual } from 'node:util';
import { isActionTask } from '@/lib/domain/actions/record';
import type { CompiledStack } from '@/lib/domain/blueprint/compile-stacks';
import { billOf } from '@/lib/domain/cost/bill-of';
import type { Task } from '@/lib/domain/hosts/task';
import { splitPath, withinOf } from '@/lib/domain/lifecycle/nested';
import { newId, sha256 } from '@/lib/server/core/ids';
import type { Keyring } from '@/lib/server/core/keyring';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { openSecrets, sealSecrets } from '@/lib/server/db/revision-secrets';
import type { Context } from '../context';
import { storeBill } from '../cost/bills';
import { storeFootprint } from '../guardrails/footprints';
import type { Resolved } from './resolve-request';
import type { Root } from './start-job';

type Runnable = Pick<Resolved, 'compiled'> & { version: { id: string; hash: string } };

/** Secrets count by their mask: a hash of their values would let them be guessed. */
function hashOf({ version, compiled }: Runnable): string {
  const { parameters, stacks, bodies, tasks, actions } = compiled;
  const values = parameters.map(({ value }) => value);
  return sha256(JSON.stringify([version.hash, values, stacks, bodies, [...tasks, ...actions]]));
}

/** Whether a stored revision runs just this, with the same secrets. */
export async function isSameRevision(
  tx: Tx,
  { keyring }: Context,
  id: string,
  runnable: Runnable,
): Promise<boolean> {
  const stored = await tx.revision.findFirst({
    where: { id, versionId: runnable.version.id, hash: hashOf(runnable) },
    select: { id: true, sealedSecrets: true },
  });
  return (
    stored !== null &&
    isDeepStrictEqual({ ...openSecrets(keyring, stored) }, runnable.compiled.secrets)
  );
}

/** Gives the revision's id. */
export async function storeRevision(
  tx: Tx,
  { keyring }: Context,
  resolved: Runnable & Pick<Resolved, 'found' | 'evaluated' | 'footprint'>,
): Promise<string> {
  const { version, compiled, found, evaluated, footprint } = resolved;
  const { parameters, secrets, stacks, bodies } = compiled;
  const tasks = [...compiled.tasks, ...compiled.actions];
  const revisionId = newId('rev');
  await tx.revision.createMany({
    data: {
      id: revisionId,
      versionId: version.id,
      hash: hashOf(resolved),
      parameters,
      compiled: stacks,
      found,
      sealedSecrets: sealSecrets(keyring, revisionId, secrets),
    },
  });
  await storeBill(tx, revisionId, billOf(evaluated));
  await storeFootprint(tx, revisionId, footprint);
  const templates = Object.entries(bodies).map(([stackKey, body]) => ({
    revisionId,
    stackKey,
    body,
  }));
  if (templates.length > 0) await tx.generatedTemplate.createMany({ data: templates });
  if (tasks.length > 0)
    await tx.task.createMany({
      data: tasks.map((spec, position) => ({ revisionId, position, id: spec.id, spec })),
    });
  return revisionId;
}

/** The same for two stacks that are sent alike, and whose outputs are masked alike. */
export function digestOf(
  { compiled, contents }: Pick<Resolved, 'compiled' | 'contents'>,
  stack: CompiledStack,
): string {
  const { key, templatePath, uploads = [], wiring, needs } = stack;
  const textOf = (path: string) => contents.templates.get(path)?.text;
  const nested = uploads
    .filter(({ path }) => path !== templatePath)
    .map(({ path }) => textOf(path));
  const body = compiled.bodies[key] ?? textOf(templatePath);
  const masked = Object.entries(contents.manifest.outputs ?? {}).flatMap(([path, rule]) =>
    rule.masked && splitPath(path).within === withinOf(key) ? path : [],
  );
  return sha256(JSON.stringify([body, nested, wiring, needs, masked.sort()]));
}

/** The stacks of a failed launch that are up, and that its relaunch would make just as they are. */
export async function stacksToKeep(
  tx: Tx,
  { keyring }: Context,
  resolved: Resolved,
  remaining: Root[],
  isTroubled: (key: string) => boolean,
): Promise<Root[]> {
  const kept: Root[] = [];
  for (const stack of resolved.compiled.stacks) {
    const { key, needs = [] } = stack;
    const old = remaining.find((each) => each.key === key && each.status === 'CREATE_COMPLETE');
    const standsOnKept = needs.every((need) => kept.some((each) => each.key === need));
    if (
      old &&
      standsOnKept &&
      !isTroubled(key) &&
      (await isSentAlike(tx, keyring, resolved, stack, old))
    )
      kept.push(old);
  }
  return kept;
}

/** Whether a stack has been sent all that it would be sent now, other stacks' outputs aside. */
export async function isSentAlike(
  tx: Tx,
  keyring: Keyring,
  resolved: Pick<Resolved, 'compiled' | 'contents'>,
  stack: CompiledStack,
  old: Root,
): Promise<boolean> {
  if (old.digest !== digestOf(resolved, stack)) return false;
  const before = openSecrets(
    keyring,
    await tx.revision.findUniqueOrThrow({ where: { id: old.revisionId } }),
  );
  return Object.values(stack.wiring ?? {})
    .flat()
    .flatMap((piece) => (typeof piece === 'object' && 'input' in piece ? piece.input : []))
    .every((name) => before[name] === resolved.compiled.secrets[name]);
}

/** A revision's steps and probes, in their order. */
export async function setUpTasksOf(tx: Tx, revisionId: string): Promise<Task[]> {
  const rows = await tx.task.findMany({ where: { revisionId }, orderBy: { position: 'asc' } });
  return rows.filter((row) => !isActionTask(row)).map((row) => jsonColumn(row, 'spec'));
}

export async function deleteRevisions(tx: Tx, ids: string[]): Promise<void> {
  await tx.task.deleteMany({ where: { revisionId: { in: ids } } });
  await tx.generatedTemplate.deleteMany({ where: { revisionId: { in: ids } } });
  await tx.bill.deleteMany({ where: { revisionId: { in: ids } } });
  await tx.revision.deleteMany({ where: { id: { in: ids } } });
}
