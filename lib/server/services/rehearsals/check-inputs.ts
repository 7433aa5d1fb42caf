import type { PutRehearsalSettings } from '@/lib/contracts/rehearsals';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import type { Inputs } from '@/lib/domain/blueprint/inputs';
import { resolveInputs } from '@/lib/domain/blueprint/resolve-inputs';
import { slugify } from '@/lib/domain/names';
import { inputsForRun, secretsAmong } from '@/lib/domain/rehearsal/inputs';
import { entryOf } from '@/lib/domain/template/types';
import type { Target } from '@/lib/generated/prisma/client';
import { timeLimitedMatcher } from '@/lib/server/core/backtracking-pattern';
import { refuseErrors } from '@/lib/server/core/errors';
import { randomText } from '@/lib/server/core/ids';
import { contentsOf } from '../blueprints/contents';
import type { Version } from '../blueprints/versions';
import { systemContext, type Context } from '../context';
import { placeholdersFor, presetInputs } from '../environments/blueprint-values';

/** Short, since templates make other names of it. */
export function environmentNameFor(slug: string): string {
  return `rehearsal-${slugify(slug, 15)}-${randomText(4)}`;
}

/** Checks what an admin asks for as a launch would, and gives the values to store. */
export async function checkedInputs(
  context: Context,
  { version, target, stored }: { version: Version; target: Target; stored: Inputs },
  request: Pick<PutRehearsalSettings, 'preset' | 'inputs'>,
): Promise<Inputs> {
  const contents = await contentsOf(context, version);
  const parameters = ruledParameters(contents, target.name);
  const given = Object.entries(request.inputs).filter(([, value]) => value !== null);
  refuseErrors(
    secretsAmong(
      parameters,
      given.map(([name]) => name),
    ),
  );
  // What was stored for another version stays, unchecked.
  const isOthers = ([name, value]: (typeof given)[number]) =>
    entryOf(stored, name) === value && !parameters.some((each) => each.name === name);
  const own = Object.fromEntries(given.filter((entry) => !isOthers(entry)));

  const preset = presetInputs(contents, request.preset ?? undefined);
  const secrets = inputsForRun(parameters, {}, preset);
  refuseErrors(secrets.findings);
  const placeholders = await placeholdersFor(context.db, contents, {
    target,
    version,
    name: environmentNameFor(version.slug),
    ownerId: (await systemContext(context)).actor.id,
  });
  const { inputs, findings } = resolveInputs(
    parameters,
    { requested: { ...secrets.inputs, ...own }, preset, placeholders },
    timeLimitedMatcher(),
  );
  refuseErrors(findings);
  return Object.fromEntries(
    given.map(([name, value]) => [name, entryOf(inputs, name) ?? String(value)]),
  );
}
