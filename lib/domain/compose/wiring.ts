import { fieldsOf } from '@/lib/domain/blueprint/fields';
import { checkInput } from '@/lib/domain/blueprint/inputs';
import { KEY_OUTPUT, KEY_STACK, NEW_KEY_PAIR } from '@/lib/domain/hosts/key-pair';
import { parametersOf, type Parameter } from '@/lib/domain/template/parameters';
import type { TemplatePath } from '@/lib/domain/template/types';
import { makersOf, namesByCopy, parameterNamesOf, takesInput } from './declarations';
import type { StackDeclaration } from './declarations';
import type { Draft } from './draft';
import { inputFact, inputsIn, knownText, type Piece } from './pieces';
import { resolveValue, valueOfCopy } from './resolve/resolve';
import { copiesOf, noSuch, type Setting } from './setting';

const OWN_KEY: Piece[] = [{ stack: KEY_STACK, output: KEY_OUTPUT }];

/** Settles where each of a stack's parameters gets its value. */
export function wireParameters(setting: Setting, { stack, wires }: Draft): void {
  checkNames(setting, stack);
  const fields = fieldsOf(setting.contents);
  for (const parameter of parametersOf(stack.file)) {
    const { name, secret } = parameter;
    const wiring = stack.wiring.get(name);
    const field = fields.find((each) => each.name === name);
    if (wiring) {
      const scope = { place: 'parameter', stack, takesSecrets: secret } as const;
      const pieces = resolveValue(setting, wiring.text, wiring.at, scope);
      const isKey = knownText(pieces, setting.facts) === NEW_KEY_PAIR;
      wires.set(name, isKey ? OWN_KEY : pieces);
      // AWS judges a dynamic reference, once it has resolved it.
      const isDynamic = knownText(pieces, setting.facts)?.includes('{{resolve:');
      if (!isKey && !isDynamic) checkValue(setting, stack, parameter, pieces, wiring.at);
    } else if (field && takesInput(stack, name)) {
      const pieces = [{ fact: inputFact(name) }];
      const isKey = field.keyPair && knownText(pieces, setting.facts) === NEW_KEY_PAIR;
      wires.set(name, isKey ? OWN_KEY : pieces);
      if (!isKey && stack.within) checkShared(setting, stack, parameter, field);
    } else {
      checkCopies(setting, stack, parameter);
    }
  }
}

/** A parameter that differs by copy is not sent, so AWS cannot hold its values to its rules. */
function checkCopies(setting: Setting, stack: StackDeclaration, parameter: Parameter): void {
  const { name } = parameter;
  const group = setting.groupOf(stack, name);
  if (!group) return;
  for (const copy of copiesOf(group))
    checkValue(setting, stack, parameter, valueOfCopy(setting, stack, name, copy), [
      ...group.at,
      'each',
      name,
    ]);
}

function checkNames(setting: Setting, stack: StackDeclaration): void {
  const names = parameterNamesOf(stack.file);
  for (const name of Object.keys(stack.settings.parameters ?? {})) {
    const at = [...stack.at, 'parameters', name];
    if (!names.includes(name))
      setting.atKey(at, {
        code: 'manifest_mismatch',
        ...noSuch(`${stack.file.path} has no parameter`, name, names),
      });
    else if (namesByCopy(stack.settings).includes(name)) {
      const message = `${name} has a value under "each" too. Keep one of them.`;
      setting.atKey(at, { code: 'manifest_mismatch', message });
    }
  }
  for (const [name, { at }] of stack.wiring) {
    const makers = at === stack.at ? makersOf(name, setting.contents.stacks) : [];
    if (makers.length < 2) continue;
    setting.atKey(at, {
      code: 'manifest_mismatch',
      message: `${stack.name} has the parameter ${name}, which ${makers.map((each) => each.name).join(' and ')} each have as an output.`,
      suggestion: `Under "parameters:", write ${name}: '{{ stacks.${makers[0]?.name}.${name} }}'`,
    });
  }
}

function checkValue(
  setting: Setting,
  { file }: StackDeclaration,
  parameter: Parameter,
  pieces: Piece[],
  at: TemplatePath,
) {
  const { name, secret } = parameter;
  const text = knownText(pieces, setting.facts);
  if (text === undefined) return;
  if (secret && text !== '' && pieces.every((piece) => typeof piece === 'string')) {
    const message = `This writes a secret for ${name} into a file that is not encrypted.`;
    return setting.atValue(at, {
      code: 'manifest_secret',
      message,
      suggestion: 'Take it from an input with NoEcho',
    });
  }
  const { finding } = checkInput({ ...parameter, label: name }, text);
  if (!finding) return;
  const message = `${file.path} refuses this value: ${finding.message}`;
  setting.atValue(at, { code: 'manifest_value', message, input: inputsIn(pieces)[0] });
}

/** The form has the rules of the first stack that takes an input, and the others have their own. */
function checkShared(
  setting: Setting,
  { file, at }: StackDeclaration,
  parameter: Parameter,
  field: Parameter,
) {
  if (field.secret && !parameter.secret) {
    const message = `${field.name} is a secret in another stack, and ${file.path} would show it.`;
    return setting.atKey(at, {
      code: 'manifest_secret',
      message,
      suggestion: 'Add NoEcho: true to it',
    });
  }
  const text = setting.facts.get(inputFact(field.name));
  const { finding } =
    text === undefined ? {} : checkInput({ ...parameter, label: field.label }, text);
  if (finding && !checkInput(field, text).finding)
    setting.atKey(at, {
      ...finding,
      message: `${finding.message} That is a rule of ${file.path}.`,
    });
}
