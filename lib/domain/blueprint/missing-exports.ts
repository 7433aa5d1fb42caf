import { fewOf, groupBy } from '@/lib/domain/collections';
import { findingAt, type Finding } from '@/lib/domain/finding';
import { closestName } from '@/lib/domain/spelling';
import { valuesOf } from '@/lib/domain/template/active-resources';
import type { Parameter } from '@/lib/domain/template/parameters';
import type { Place } from '@/lib/domain/template/place';
import { hasCustomMacro } from '@/lib/domain/template/transforms';
import { entryOf } from '@/lib/domain/template/types';
import { needsOf, valuesMeeting } from './export-choices';
import { fieldsOf } from './fields';
import type { BlueprintContents } from './files';
import { HOLE, tradeOf, type Import } from './imports';
import type { RuledParameter } from './input-rules';
import type { Inputs } from './inputs';

export type NeededImport = Import & { name: string };

export interface ImportingLaunch {
  contents: BlueprintContents;
  parameters: readonly RuledParameter[];
  inputs: Inputs;
  place: Place;
}

/** The exports that must be on the target already. Whatever is in doubt is left to AWS. */
export function neededImports({ contents, inputs, place }: ImportingLaunch): NeededImport[] {
  const { imports, exports } = tradeOf(contents, valuesOf(fieldsOf(contents), inputs), place);
  return imports.filter((each): each is NeededImport => {
    const { name, taken, file } = each;
    if (!taken || name === undefined || name.includes(HOLE) || name.includes('{{resolve:'))
      return false;
    if (hasCustomMacro(file)) return false;
    // A stack may import what an earlier one of the same launch exports.
    const isFirst = contents.stacks.length === 1 && file === contents.template;
    return isFirst || !(exports.has(name) || exports.has(undefined));
  });
}

/** One finding for each input that leads to missing exports, and for each other missing export. */
export function missingExports(
  launch: ImportingLaunch,
  needed: NeededImport[],
  exports: readonly { name: string }[],
): Finding[] {
  const present = new Set(exports.map(({ name }) => name));
  const byCause = groupBy(
    needed.filter(({ name }) => !present.has(name)),
    (each) => causeOf(each, launch.parameters) ?? each.name,
  );

  return [...byCause].map(([cause, imports]) => {
    const [{ file, at }] = imports;
    const isSecret = imports.some((each) => feeding(each, launch.parameters).some((p) => p.secret));
    const names = [...new Set(imports.map(({ name }) => name))];
    const lack = isSecret ? 'such export' : `export called ${fewOf(names, 'disjunction')}`;
    const finding = { severity: 'error', code: 'export_missing' } as const;
    if (typeof cause === 'string') {
      const message = `The target has no ${lack}, which the template imports. Launch the stack that exports it first.`;
      return findingAt(file, at, { ...finding, message });
    }
    const suggestion = isSecret ? undefined : likelyValue(launch, cause, exports);
    const advice = suggestion
      ? `Did you mean ${suggestion}?`
      : 'Choose a stack that has what is imported, or launch one first.';
    const message = `${cause.label} leads nowhere: the target has no ${lack}. ${advice}`;
    return { ...finding, input: cause.name, message, suggestion };
  });
}

function feeding<P extends Parameter>({ feeds }: Import, parameters: readonly P[]): P[] {
  return feeds.flatMap(({ input }) => parameters.find(({ name }) => name === input) ?? []);
}

/** Of several inputs in one name, the likeliest to be wrong is one that was typed freely. */
function causeOf(each: Import, parameters: readonly RuledParameter[]) {
  const all = feeding(each, parameters);
  const open = all.filter(({ fixed, hidden }) => !fixed && !hidden);
  return open.find(({ choices }) => !choices) ?? open[0] ?? all[0];
}

/** People give an environment's name for its stack's, which has a suffix. */
function likelyValue(
  { contents, inputs, place }: ImportingLaunch,
  { name, default: fallback }: Parameter,
  exports: readonly { name: string }[],
): string | undefined {
  const given = entryOf(inputs, name) ?? fallback;
  if (!given) return undefined;
  const meeting = valuesMeeting(needsOf(contents, name, inputs, place), exports);
  const values = [...meeting.keys()].filter((value) => value !== given);
  const [longer, another] = values.filter((value) => value.startsWith(`${given}-`));
  return longer && !another ? longer : closestName(given, values);
}
