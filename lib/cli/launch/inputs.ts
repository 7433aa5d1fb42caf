import { fieldsOf, withPreset } from '@/lib/domain/blueprint/fields';
import type { FormField, LaunchForm } from '@/lib/domain/blueprint/form';
import { cannotGenerate, generateSecret } from '@/lib/domain/blueprint/generate-secret';
import { checkInputs, unknownInput, type Inputs } from '@/lib/domain/blueprint/inputs';
import { unknownPreset } from '@/lib/domain/blueprint/resolve-inputs';
import type { Finding } from '@/lib/domain/finding';
import { MASK } from '@/lib/domain/secrets';
import { entryOf } from '@/lib/domain/template/types';
import { readTextFile } from '../files';
import { warn } from '../output/print';
import { findingLines } from '../output/problem';
import { harmless } from '../output/text';
import { refusal } from '../problems';
import { askForAll, type ChoicesFor } from './ask';
import type { GivenInputs } from './given-inputs';
import { readParameterFile } from './parameter-file';

export async function inputsInFile(path: string): Promise<GivenInputs> {
  const { inputs, warnings } = readParameterFile(path, await readTextFile(path));
  warn(findingLines(harmless(warnings)));
  return inputs;
}

interface InputOptions {
  given: GivenInputs;
  /** Those that the environment already has. */
  kept: Inputs;
  preset: string | undefined;
  generate: string[];
  mayAsk: boolean;
  /** The portal then checks them, as it can tell what a change of version has to do with a fault. */
  isUpdate: boolean;
  choicesFor: ChoicesFor;
}

/**
 * Checks the inputs as the portal will, makes up the secrets that it is asked to, and on a
 * terminal asks for the required ones that are missing.
 */
export async function completeInputs(
  form: LaunchForm,
  options: InputOptions,
): Promise<{ inputs: GivenInputs; generated: string[] }> {
  const { kept } = options;
  const fields = fieldsWithPreset(form, options.preset);
  const secrets = generateSecrets(fields, options);
  const given = { ...options.given, ...secrets };

  const isKept = (name: string) => {
    const value = entryOf(given, name);
    return Object.hasOwn(kept, name) && (value === undefined || value === MASK);
  };
  const values = Object.fromEntries(
    Object.entries(given).flatMap(([name, value]) =>
      value === null || isKept(name) ? [] : [[name, value]],
    ),
  );
  const missing = fields.filter(
    ({ name, required }) => required && !isKept(name) && !Object.hasOwn(values, name),
  );
  const toAsk = options.mayAsk ? missing : [];
  // Only the portal knows the values of hidden inputs.
  const isSettled = ({ input = '' }: Finding) =>
    isKept(input) || form.hiddenInputs?.includes(input) || toAsk.some(({ name }) => name === input);
  if (!options.isUpdate)
    refuseAny(checkInputs(fields, values).findings.filter((finding) => !isSettled(finding)));

  const asked = await askForAll(toAsk, { ...kept, ...given }, options.choicesFor);
  return {
    inputs: { ...given, ...asked.inputs },
    generated: [...Object.keys(secrets).filter((name) => !isKept(name)), ...asked.generated],
  };
}

function fieldsWithPreset(form: LaunchForm, name: string | undefined): FormField[] {
  const preset = form.presets.find((each) => each.name === name);
  if (name === undefined || preset) return fieldsOf(form).map((field) => withPreset(field, preset));
  const finding = unknownPreset(
    name,
    form.presets.map((each) => each.name),
  );
  throw refusal('invalid_input', finding.message, [finding]);
}

/** A secret that the environment has is left alone, so that repeating a command changes nothing. */
function generateSecrets(fields: FormField[], { generate, given, kept }: InputOptions): Inputs {
  const secrets: Inputs = {};
  const findings = generate.flatMap((name): Finding | [] => {
    const refuse = (message: string) =>
      ({ severity: 'error', code: 'input_not_generated', input: name, message }) as const;
    const field = fields.find((each) => each.name === name);
    if (!field) return unknownInput(name, fields);
    if (!field.secret) return refuse(`${field.label} is not a secret, so it is not generated.`);
    if (Object.hasOwn(given, name)) return refuse('Give it a value or --generate it, not both.');
    const secret = Object.hasOwn(kept, name) ? MASK : generateSecret(field);
    if (secret === undefined) return refuse(cannotGenerate(field));
    secrets[name] = secret;
    return [];
  });
  refuseAny(findings);
  return secrets;
}

function refuseAny(findings: Finding[]): void {
  if (findings.length === 0) return;
  const detail =
    'Nothing was launched. Give valid inputs with --input Name=value or --parameters FILE.';
  throw refusal('invalid_input', detail, findings);
}
