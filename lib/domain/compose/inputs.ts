import type { Manifest } from '@/lib/domain/blueprint/manifest';
import { keyPairTest } from '@/lib/domain/hosts/key-pair';
import { parameterGroupsOf } from '@/lib/domain/template/parameters';
import type { Parameter, ParameterGroup } from '@/lib/domain/template/parameters';
import { parameterNamesOf, takesInput, type StackDeclaration } from './declarations';

const BOOLEANS = ['true', 'false'].map((value) => ({ value, label: value }));

/** The blueprint's own inputs, and then its stacks' parameters that nothing is wired to, each once. */
export function inputGroupsOf(manifest: Manifest, stacks: StackDeclaration[]): ParameterGroup[] {
  const ofStacks = stacks.flatMap((stack) => {
    const isKeyPair = keyPairTest(stack.file);
    return parameterGroupsOf(stack.file).map(({ label, parameters }) => ({
      label,
      parameters: parameters
        .filter(({ name }) => takesInput(stack, name))
        .map((each) => (isKeyPair(each) ? { ...each, keyPair: true } : each)),
    }));
  });
  const all = ofStacks.flatMap(({ parameters }) => parameters);
  const own = ownInputs(manifest).filter(({ name }) => !all.some((each) => each.name === name));

  const groups: ParameterGroup[] = [];
  const seen = new Set<string>();
  for (const { label, parameters } of [{ label: null, parameters: own }, ...ofStacks]) {
    const fresh = parameters
      .filter(({ name }) => !seen.has(name) && seen.add(name))
      .map((each) => ({ ...each, secret: all.some((p) => p.name === each.name && p.secret) }));
    const last = groups.at(-1);
    if (last?.label === null && label === null) last.parameters.push(...fresh);
    else if (fresh.length > 0) groups.push({ label, parameters: fresh });
  }
  return groups;
}

function ownInputs({ inputs = {}, uses = {} }: Manifest): Parameter[] {
  const declared = (name: string, type: string) => ({
    name,
    label: name,
    type,
    itemType: type,
    list: false,
    secret: false,
    required: true,
  });
  return [
    ...Object.keys(uses).map((name) => ({ ...declared(name, 'String'), minLength: 1 })),
    ...Object.entries(inputs).flatMap(([name, { type, min, max }]) => {
      if (!type || Object.hasOwn(uses, name)) return [];
      if (type === 'string') return declared(name, 'String');
      if (type === 'boolean') return { ...declared(name, 'String'), choices: BOOLEANS };
      const whole = type === 'integer' && { whole: true };
      return { ...declared(name, 'Number'), minValue: min, maxValue: max, ...whole };
    }),
  ];
}

/** The stack, if any, whose template has a parameter that takes this input. */
export function takerOf(stacks: StackDeclaration[], input: string): StackDeclaration | undefined {
  return stacks.find(
    (stack) => parameterNamesOf(stack.file).includes(input) && takesInput(stack, input),
  );
}
