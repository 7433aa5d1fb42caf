import { outputNamesOf, parameterNamesOf } from '@/lib/domain/compose/declarations';
import { takerOf } from '@/lib/domain/compose/inputs';
import { checkSlips } from '@/lib/domain/compose/slips';
import type { Finding } from '@/lib/domain/finding';
import { pathOf, splitPath } from '@/lib/domain/lifecycle/nested';
import { closestName } from '@/lib/domain/spelling';
import { isNoEcho } from '@/lib/domain/template/no-echo';
import { asList, asMap, asText, entryOf } from '@/lib/domain/template/types';
import type { Template, TemplateMap, TemplatePath } from '@/lib/domain/template/types';
import { checkInputRules } from './check-input-rules';
import { fieldsOf } from './fields';
import type { BlueprintContents } from './files';
import { atKey, atValue, spelt } from './manifest-finding';
import { MANIFEST_PATH, MANIFEST_PATHS, type ManifestFile } from './read-manifest';
import { isReadmePath } from './readme';

/** Also as Notepad saves it. */
const LIKE_A_MANIFEST = /^blueprint\.(ya?ml|json)(\.txt)?$/i;

/** Where `blueprint.yaml` disagrees with the template, the other files or itself. */
export function checkManifest(contents: BlueprintContents): Finding[] {
  const { manifest, manifestFile: file } = contents;
  const unread = checkUnreadManifests(contents);
  if (!file) return unread;
  const parameters = fieldsOf(contents);
  return [
    ...unread,
    ...checkListing(file, contents),
    ...checkInputNames(
      file,
      contents,
      parameters.map(({ name }) => name),
    ),
    ...checkOwnInputs(file, contents),
    ...checkInputRules(file, manifest, parameters),
    ...checkOutputs(file, contents),
    ...checkSlips(contents),
  ];
}

/** Passing over such a file in silence would show the outputs that it masks. */
function checkUnreadManifests({ paths, templates }: BlueprintContents): Finding[] {
  const read = MANIFEST_PATHS.find((path) => paths.includes(path));
  return paths
    .filter((path) => LIKE_A_MANIFEST.test(path) && path !== read && !templates.has(path))
    .map((file) => ({
      severity: 'warning',
      code: 'manifest_ignored',
      file,
      message: read
        ? `${file} is not read, since there is also ${read}.`
        : `${file} is not read, since its name is not exactly ${MANIFEST_PATH}.`,
      suggestion: read ? 'Keep one of them' : `Rename it to ${MANIFEST_PATH}`,
    }));
}

function* checkListing(file: ManifestFile, { manifest, readme }: BlueprintContents) {
  if (manifest.name && manifest.title && manifest.name !== manifest.title) {
    const message = 'title is another word for name, and name wins. Keep one of them.';
    yield atKey(file, ['title'], { severity: 'warning', code: 'manifest_ignored', message });
  }
  if (manifest.readme && isReadmePath(manifest.readme) && readme === undefined) {
    const message = `The README ${manifest.readme} is not among the blueprint's files.`;
    yield atValue(file, ['readme'], { code: 'manifest_readme', message });
  }
}

function* checkInputNames(
  file: ManifestFile,
  { manifest, stacks }: BlueprintContents,
  names: string[],
) {
  const maps: [TemplatePath, object][] = [[['inputs'], manifest.inputs ?? {}]];
  for (const [preset, { inputs }] of Object.entries(manifest.presets ?? {})) {
    maps.push([['presets', preset, 'inputs'], inputs]);
  }
  for (const [at, inputs] of maps) {
    for (const name of Object.keys(inputs)) {
      if (names.includes(name)) continue;
      const message = `${name} gets its value elsewhere in ${file.path}, so it is no input.`;
      yield stacks.some((stack) => parameterNamesOf(stack.file).includes(name))
        ? atKey(file, [...at, name], { code: 'manifest_mismatch', message })
        : at.length === 1 && file.text.includes(`inputs.${name}`)
          ? atKey(file, [...at, name], {
              code: 'manifest_mismatch',
              message: `No template has a parameter called ${name}, so this input needs a type.`,
              suggestion: 'Add "type: integer", or number, string or boolean',
            })
          : unknownName(file, [...at, name], 'parameter', names);
    }
  }
}

function* checkOwnInputs(file: ManifestFile, { manifest, stacks }: BlueprintContents) {
  const code = 'manifest_mismatch';
  for (const [name, input] of Object.entries(manifest.inputs ?? {})) {
    const taker = takerOf(stacks, name);
    for (const key of (['type', 'min', 'max'] as const).filter(
      (each) => input[each] !== undefined,
    )) {
      const at = ['inputs', name, key];
      if (taker) {
        const message = `${name} is a parameter of ${taker.file.path}, which has its type and limits.`;
        yield atKey(file, at, { code, message, suggestion: "Set it on the template's parameter" });
      } else if (key !== 'type' && input.type !== 'integer' && input.type !== 'number') {
        yield atKey(file, at, {
          code,
          message: `${key} is for an input whose type is integer or number.`,
        });
      }
    }
  }
  const own = [
    ...Object.keys(manifest.uses ?? {}).map((name) => ['uses', name] as const),
    ...Object.keys(manifest.lookups ?? {}).map((name) => ['lookups', name] as const),
    ...Object.entries(manifest.inputs ?? {}).flatMap(([name, { type }]) =>
      type ? [['inputs', name] as const] : [],
    ),
  ];
  for (const at of own) {
    const [section, name] = at;
    if (!/^[A-Za-z][\w-]{0,63}$/.test(name)) {
      const message =
        'A name has up to 64 letters, digits, hyphens and underscores, and starts with a letter.';
      yield atKey(file, at, { code: 'manifest_invalid', message });
    } else if (section === 'uses' && takerOf(stacks, name)) {
      yield atKey(file, at, {
        code,
        message: `${name} is also a template's parameter. Rename one of them.`,
      });
    }
  }
}

function* checkOutputs(file: ManifestFile, { manifest, stacks }: BlueprintContents) {
  const keys = stacks.flatMap(({ within, file }) =>
    outputNamesOf(file).map((logicalId) => pathOf({ within, logicalId })),
  );
  for (const [name, { masked }] of Object.entries(manifest.outputs ?? {})) {
    const at = ['outputs', name];
    const { within, logicalId } = splitPath(name);
    const template = stacks.find((stack) => stack.within === within)?.file;
    const outputs = asMap(template?.root.Outputs);
    if (!mayDeclare(outputs, logicalId)) yield unknownName(file, at, 'output', keys);

    const shown =
      masked && template && shownElsewhere(template, asMap(entryOf(outputs, logicalId)));
    if (!shown) continue;
    const message = `Masking ${name} hides nothing, since its value is also shown as ${shown}.`;
    yield atKey(file, [...at, 'masked'], {
      severity: 'warning',
      code: 'manifest_ignored',
      message,
    });
  }
}

/** A loop's outputs are told by the fixed ends of their names, and a macro can add any. */
function mayDeclare(outputs: TemplateMap, name: string): boolean {
  return Object.entries(outputs).some(([key, body]) => {
    if (key.startsWith('Fn::ForEach::')) return mayDeclare(asMap(asList(body)[2]), name);
    const [start = '', ...rest] = key.split(/[$&]\{\w*\}/);
    const end = rest.at(-1);
    if (end !== undefined) return name.startsWith(start) && name.endsWith(end);
    return key === name || key === 'Fn::Transform';
  });
}

function shownElsewhere({ root, resources }: Template, output: TemplateMap): string | undefined {
  const name = asText(asMap(output.Value).Ref) ?? '';
  if (resources.some(({ logicalId }) => logicalId === name))
    return `the id of the resource ${name}`;
  const parameter = asMap(entryOf(asMap(root.Parameters), name));
  const inTheOpen = parameter.Type && !isNoEcho(parameter);
  // What is shown of a Parameter Store input is its key, and Ref gives what that leads to.
  const isKey = asText(parameter.Type)?.startsWith('AWS::SSM::Parameter::Value');
  return inTheOpen && !isKey ? `the input ${name}, which has no NoEcho` : undefined;
}

function unknownName(file: ManifestFile, at: TemplatePath, kind: string, names: string[]) {
  const name = String(at.at(-1));
  const meant = closestName(name, names) ?? names.find((each) => each.endsWith(`.${name}`));
  const few = names.length > 0 && names.length <= 10;
  const advice = meant ? ` Did you mean ${meant}?` : few ? ` It has ${names.join(', ')}.` : '';
  const message = `The template has no ${kind} called ${name}.${advice}`;
  return atKey(file, at, { code: 'manifest_mismatch', message, ...spelt(meant) });
}
