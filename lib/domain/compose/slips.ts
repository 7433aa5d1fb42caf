import { fieldsOf } from '@/lib/domain/blueprint/fields';
import type { BlueprintContents } from '@/lib/domain/blueprint/files';
import { atKey, spelt } from '@/lib/domain/blueprint/manifest-finding';
import { findingAt, type Finding } from '@/lib/domain/finding';
import { closestName } from '@/lib/domain/spelling';
import { groupSettingsOf, outputNamesOf, parameterNamesOf, takesInput } from './declarations';
import { tokensIn } from './references';
import { inFile } from './script';

const IGNORED = { severity: 'warning', code: 'manifest_ignored' } as const;

/** What composing would pass over in silence, although its author can hardly have meant that. */
export function checkSlips(contents: BlueprintContents): Finding[] {
  return [...nearMisses(contents), ...nearOutputs(contents), ...referencesInTemplates(contents)];
}

/** A lookup, or a value under `each`, that nothing uses and that is nearly a parameter's name. */
function* nearMisses({ manifest, manifestFile, stacks, scripts }: BlueprintContents) {
  if (!manifestFile) return;
  const all = [manifestFile.text, ...scripts.values()].join('\n');
  const named = [
    ...Object.keys(manifest.lookups ?? {}).map((name) => ({
      name,
      at: ['lookups'],
      among: stacks,
    })),
    ...stacks.flatMap((stack) =>
      groupSettingsOf(stack.settings).flatMap(([lead, { each = {} }]) =>
        Object.keys(each).map((name) => ({
          name,
          at: [...stack.at, 'count', lead, 'each'],
          among: [stack],
        })),
      ),
    ),
  ];
  for (const { name, at, among } of named) {
    if (all.includes(`${at.at(-1)}.${name}`)) continue;
    if (among.some(({ file }) => parameterNamesOf(file).includes(name))) continue;
    const open = among.flatMap((stack) =>
      parameterNamesOf(stack.file).filter((each) => takesInput(stack, each)),
    );
    const meant = closestName(name, open);
    const message = `No parameter is called ${name}, so none gets this value. Did you mean ${meant}?`;
    if (meant) yield atKey(manifestFile, [...at, name], { ...IGNORED, message, ...spelt(meant) });
  }
}

/** An output that would be wired to another stack's parameter, but for its case. */
function* nearOutputs({ stacks }: BlueprintContents) {
  for (const maker of stacks) {
    const open = stacks.flatMap((stack) =>
      stack === maker ? [] : parameterNamesOf(stack.file).filter((name) => takesInput(stack, name)),
    );
    for (const name of outputNamesOf(maker.file)) {
      const meant = open.find((each) => each !== name && each.toLowerCase() === name.toLowerCase());
      const message = `The output ${name} is not wired to the parameter ${meant}, since their names differ.`;
      if (meant)
        yield findingAt(maker.file, ['Outputs', name], {
          ...IGNORED,
          message,
          suggestion: 'Spell them alike',
        });
    }
  }
}

function* referencesInTemplates({ stacks, form }: BlueprintContents) {
  const inputs = fieldsOf({ form }).map(({ name }) => `inputs.${name}`);
  for (const {
    file: { path, text },
    settings,
  } of stacks) {
    const ours = [...inputs, 'environment.name', ...(settings.count ? ['index', 'count'] : [])];
    const token = tokensIn(text).find(
      (each) =>
        'text' in each &&
        ours.includes(each.text) &&
        !/(^|\s)#/.test(text.slice(text.lastIndexOf('\n', each.start), each.start)),
    );
    if (!token || !('text' in token)) continue;
    const message = `References are not filled in within a template, so {{ ${token.text} }} is sent as it is.`;
    const suggestion = 'Use a parameter, and give it this value under "parameters:" or "each:"';
    yield inFile(path, text)({ ...IGNORED, message, suggestion }, token);
  }
}
