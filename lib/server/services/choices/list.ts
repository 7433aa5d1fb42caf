import { matchingChoices } from '@/lib/contracts/choices';
import type { Choices, ChoicesQuery, ChoicesRequest } from '@/lib/contracts/choices';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { needsOf } from '@/lib/domain/blueprint/export-choices';
import { fieldsOf } from '@/lib/domain/blueprint/fields';
import { launchFormOf, type FormField } from '@/lib/domain/blueprint/form';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import { checkInput, unknownInput } from '@/lib/domain/blueprint/inputs';
import { resolveInputs } from '@/lib/domain/blueprint/resolve-inputs';
import { entryOf } from '@/lib/domain/template/types';
import type { Target } from '@/lib/generated/prisma/client';
import { timeLimitedMatcher } from '@/lib/server/core/backtracking-pattern';
import { invalidField, invalidInput } from '@/lib/server/core/errors';
import { compareNames } from '@/lib/server/core/name-order';
import { contentsOf } from '../blueprints/contents';
import { requireUsableVersion } from '../blueprints/versions';
import { requireDeveloper, type Context } from '../context';
import { refuseArchived } from '../environments/admit';
import { placeholdersFor, presetInputs } from '../environments/blueprint-values';
import { requestedTarget } from '../environments/requested';
import { placeOf } from '../environments/resolve-request';
import { numberIn, readPage } from '../paging';
import { targetsKnownTo } from '../targets/rows';
import { ec2Choices, environmentChoices, exportChoices } from './sources';

/** Even a fresh read is shared for this long, so that nobody can flood AWS through the portal. */
const FRESH_MS = 1000;

/** Lists only for a field of a form that the caller may launch, and only what it could take. */
export async function listChoices(
  context: Context,
  slug: string,
  request: ChoicesRequest,
  query: ChoicesQuery = {},
): Promise<Choices> {
  requireDeveloper(context, 'list what an account holds');
  const version = await requireUsableVersion(context, slug, request.version);
  refuseArchived(version);
  const target = await requestedTarget(
    context.db,
    request.target ?? LOCAL_TARGET,
    targetsKnownTo(context),
  );
  const contents = await contentsOf(context, version);
  const { lookup, ...field } = listedField(
    fieldsOf(launchFormOf(contents, target.name)),
    request.input,
  );

  const name = request.name ?? slug;
  const parameters = ruledParameters(contents, target.name);
  const subject = { name, ownerId: context.actor.id, target, version };
  const matches = timeLimitedMatcher();
  // The form is still being filled in, so an input that is at fault just narrows nothing.
  const { inputs } = resolveInputs(
    parameters,
    {
      requested: request.inputs,
      preset: presetInputs(contents, request.preset),
      placeholders: await placeholdersFor(context.db, contents, subject),
    },
    matches,
  );

  const since = Math.max(
    await lastChangeOn(context, target),
    request.fresh ? Date.now() - FRESH_MS : 0,
  );
  const reading = { context, target, since };
  const vpc = parameters.find((parameter) => parameter.name === lookup.dependsOn[0]);
  const { of, choices } = await (lookup.kind === 'export'
    ? exportChoices(reading, needsOf(contents, field.name, inputs, placeOf(target, name)))
    : lookup.kind === 'environment'
      ? environmentChoices(
          reading,
          entryOf(contents.manifest.uses ?? {}, field.name)?.blueprint ?? '',
        )
      : ec2Choices(reading, lookup.kind, vpc && (entryOf(inputs, vpc.name) ?? vpc.default)));

  const offered = matchingChoices(choices, query.search)
    .filter(({ value }) => !checkInput(field, value, matches).finding)
    .sort((a, b) => compareNames(a.name, b.name) || compareNames(a.value, b.value))
    .map((choice, index) => ({ choice, index }));
  const start = numberIn(query.cursor) ?? 0;
  const page = await readPage(query, {
    rows: async (take) => offered.slice(start, start + take),
    cursorOf: ({ index }) => String(index + 1),
    view: ({ choice }) => choice,
  });
  return { ...page, of };
}

/** People launch a parent and at once look for it in a list, so no read from before will do. */
async function lastChangeOn({ db }: Context, { scope }: Target): Promise<number> {
  const { _max: latest } = await db.job.aggregate({
    _max: { finishedAt: true },
    where: { environment: { target: { scope } } },
  });
  return latest.finishedAt?.getTime() ?? 0;
}

function listedField(fields: FormField[], input: string) {
  const field = fields.find(({ name }) => name === input);
  if (!field) throw invalidInput([unknownInput(input, fields)]);
  if (field.lookup) return { ...field, lookup: field.lookup };
  throw invalidField('input', 'no_choices', `The target has no list of choices for ${input}.`);
}
