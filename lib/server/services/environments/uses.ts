import type { Found } from '@/lib/contracts/environments';
import type { BlueprintContents } from '@/lib/domain/blueprint/files';
import type { Inputs } from '@/lib/domain/blueprint/inputs';
import { fewOf, groupBy } from '@/lib/domain/collections';
import { isAtRest } from '@/lib/domain/lifecycle/status';
import { isEnvironmentId, normalizeName } from '@/lib/domain/names';
import { closestName } from '@/lib/domain/spelling';
import type { Prisma } from '@/lib/generated/prisma/client';
import { invalidInput } from '@/lib/server/core/errors';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { unknownBlueprints } from '../blueprints/standing-findings';
import { isAdmin, type Context } from '../context';
import { blueprintsOpenTo } from '../teams/visibility';
import { manageableBy } from './access';
import type { Subject } from './blueprint-values';
import { environmentInclude, outputsOf } from './view';

type Place = Pick<Subject, 'id' | 'ownerId' | 'target'>;
type Usable = Awaited<ReturnType<typeof usableEnvironments>>[number];

/** The environments of a blueprint whose outputs a launch may take, with what names each. */
export async function usableEnvironments(
  context: Context,
  slug: string,
  { id: importerId = '', ownerId, target }: Place,
) {
  // What it uses already stays usable, whoever owns or manages it by now.
  const inUse = { importerId, isUse: true };
  const where: Prisma.EnvironmentWhereInput = {
    status: { not: 'deleted' },
    target: { scope: target.scope },
    // A pool's member is nobody's yet, and a rehearsal is about to go.
    NOT: { owner: { kind: 'system' }, importers: { none: inUse } },
    desiredRevision: { version: { blueprint: { slug } } },
    ...(!isAdmin(context) && {
      OR: [
        manageableBy(context),
        { desiredRevision: { version: { shared: true, blueprint: blueprintsOpenTo(context) } } },
        { importers: { some: inUse } },
      ],
    }),
  };
  const rows = await context.db.environment.findMany({
    where,
    select: {
      id: true,
      name: true,
      status: true,
      owner: { select: { id: true, name: true } },
      importers: { where: inUse },
    },
    orderBy: { name: 'asc' },
  });
  const byName = groupBy(rows, ({ name }) => name);
  return rows.map((row) => {
    const namesakes = byName.get(row.name) ?? [];
    const meant =
      namesakes.find(({ importers }) => importers.length > 0) ??
      namesakes.find(({ owner }) => owner.id === ownerId);
    return { ...row, ref: namesakes.length === 1 || meant === row ? row.name : row.id };
  });
}

/** Reads the outputs of each environment that the launch names for a key of `uses`. */
export async function resolveUses(
  context: Context,
  contents: BlueprintContents,
  subject: Subject,
  inputs: ReadonlyMap<string, string>,
): Promise<{ facts: Inputs; found: Found[] }> {
  const [unknown] = await unknownBlueprints(context.db, contents);
  if (unknown) throw invalidInput([{ ...unknown, severity: 'error' }]);
  const facts: Inputs = {};
  const found: Found[] = [];
  const uses = Object.entries(contents.manifest.uses ?? {});
  const earlier = uses.length > 0 ? await foundEarlier(context, subject) : [];
  for (const [input, { blueprint }] of uses) {
    const usable = await usableEnvironments(context, blueprint, subject);
    const typed = normalizeName(inputs.get(input) ?? '');
    // The same input means the same environment, also once a hand-over has renamed that.
    const kept = usable.find(({ id }) =>
      earlier.some(
        (each) => each.name === input && each.value === typed && each.environmentId === id,
      ),
    );
    const { id, name } = chosenAmong(usable, input, kept?.id ?? typed, blueprint);
    const row = await context.db.environment.findUniqueOrThrow({
      where: { id },
      include: environmentInclude,
    });
    facts[`uses.${input}`] = name;
    for (const { key, value, masked } of outputsOf(row))
      if (!masked) facts[`uses.${input}.${key}`] = value;
    found.push({ name: input, kind: 'environment', value: kept ? typed : name, environmentId: id });
  }
  return { facts, found };
}

async function foundEarlier({ db }: Context, { id }: Place): Promise<Found[]> {
  const row =
    id &&
    (await db.environment.findUnique({
      where: { id },
      select: { desiredRevision: { select: { found: true } } },
    }));
  return row ? jsonColumn(row.desiredRevision, 'found') : [];
}

function chosenAmong(usable: Usable[], input: string, typed: string, blueprint: string): Usable {
  const chosen = usable.find(({ id, ref }) => (isEnvironmentId(typed) ? id : ref) === typed);
  if (chosen && isAtRest(chosen.status)) return chosen;

  const namesakes = usable.filter(({ name }) => name === typed);
  const ready = usable.filter(({ status }) => isAtRest(status)).map(({ ref }) => ref);
  const offer =
    ready.length > 0
      ? `You can use ${fewOf(ready, 'disjunction')}.`
      : `Launch ${blueprint} there first.`;
  const message = chosen
    ? `The environment ${chosen.name} is ${chosen.status.replace('_', ' ')}, and can be used only once it is ready.`
    : namesakes.length > 1
      ? `Several people have an environment called ${typed}, so give its id: ${namesakes.map(({ id, owner }) => `${id} (${owner.name})`).join(', ')}.`
      : `This account and region have no environment of ${blueprint} called ${typed} that you may use. ${offer}`;
  const suggestion = chosen ? undefined : closestName(typed, ready);
  throw invalidInput([
    { severity: 'error', code: 'input_environment', input, message, suggestion },
  ]);
}
