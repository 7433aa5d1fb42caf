import { fieldsOf } from '@/lib/domain/blueprint/fields';
import { inputFact, type Piece } from '@/lib/domain/compose/pieces';
import { noSuch } from '@/lib/domain/compose/setting';
import { BadReference, refuse, refuseSecret, requireAmong, type Asked } from './asked';

export function ofInput(asked: Asked): Piece[] {
  const { contents, secretInputs } = asked.setting;
  const inputs = fieldsOf(contents).map(({ name }) => name);
  const name = requireAmong('The blueprint has no input', asked.names.join('.'), inputs);
  if (secretInputs.has(name)) refuseSecret(asked, `The input ${name}`);
  return [{ fact: inputFact(name) }];
}

export function ofLookup({ setting, names }: Asked): Piece[] {
  const lookups = Object.keys(setting.contents.manifest.lookups ?? {});
  const name = requireAmong('The blueprint has no lookup', names.join('.'), lookups);
  return [{ fact: `lookups.${name}` }];
}

export function usedOutput({ setting, text, names: [name, ...rest] }: Asked): Piece[] {
  const output = rest.join('.');
  requireAmong(
    'The blueprint uses no environment',
    name,
    Object.keys(setting.contents.manifest.uses ?? {}),
  );
  if (!output) throw refuse(`Name one of its outputs, as in {{ ${text}.VpcId }}.`);
  const environment = setting.facts.get(`uses.${name}`);
  if (environment === undefined || setting.facts.has(text)) return [{ fact: text }];

  const prefix = `uses.${name}.`;
  const outputs = [...setting.facts.keys()].flatMap((key) =>
    key.startsWith(prefix) ? key.slice(prefix.length) : [],
  );
  const lack = noSuch(`The environment ${environment} has no unmasked output`, output, outputs);
  throw new BadReference({ ...lack, input: name }, output);
}
