import { generateSecret } from '@/lib/domain/blueprint/generate-secret';
import type { RuledParameter } from '@/lib/domain/blueprint/input-rules';
import type { Inputs } from '@/lib/domain/blueprint/inputs';
import type { Finding } from '@/lib/domain/finding';
import { entryOf } from '@/lib/domain/template/types';

/**
 * What a run asks for: the settings' values that this version takes, and a fresh value for each
 * secret that nothing else gives. Versions differ, so the settings may name more than it has.
 */
export function inputsForRun(
  parameters: readonly RuledParameter[],
  stored: Inputs,
  preset: Inputs = {},
): { inputs: Inputs; findings: Finding[] } {
  const inputs = new Map<string, string>();
  const findings: Finding[] = [];
  for (const parameter of parameters.filter(({ fixed, hidden }) => !fixed && !hidden)) {
    const { name, label, secret, required } = parameter;
    const isMadeUp = secret && required && entryOf(preset, name) === undefined;
    const value = isMadeUp ? generateSecret(parameter) : secret ? undefined : entryOf(stored, name);
    if (value !== undefined) inputs.set(name, value);
    else if (isMadeUp) {
      const message = `No random value keeps the rules of the secret ${label}, and a rehearsal stores none. Give it a default, or a value in a preset.`;
      findings.push({ severity: 'error', code: 'input_required', input: name, message });
    }
  }
  return { inputs: Object.fromEntries(inputs), findings };
}

export function secretsAmong(parameters: readonly RuledParameter[], names: string[]): Finding[] {
  return parameters
    .filter(({ name, secret }) => secret && names.includes(name))
    .map(({ name, label }) => ({
      severity: 'error',
      code: 'input_secret',
      input: name,
      message: `${label} is a secret, which a rehearsal never stores. Leave it out: if it is required, each run makes one up.`,
    }));
}
