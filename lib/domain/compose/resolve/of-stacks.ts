import type { TemplateFile } from '@/lib/domain/blueprint/files';
import { ifSound } from '@/lib/domain/checks/model/budget';
import { outputNamesOf, type StackDeclaration } from '@/lib/domain/compose/declarations';
import type { Piece } from '@/lib/domain/compose/pieces';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { SECRET_ATTRIBUTES, secretNamesOf } from '@/lib/domain/template/no-echo';
import { referencesIn } from '@/lib/domain/template/references';
import { asMap, entryOf } from '@/lib/domain/template/types';
import { refuseSecret, requireAmong, type Asked } from './asked';

export function ofStack(asked: Asked): Piece[] {
  const { stacks } = asked.setting.contents;
  const [key, ...rest] = asked.names;
  const name = requireAmong(
    'The blueprint has no stack',
    key,
    stacks.flatMap((each) => each.name || []),
  );
  const stack = stacks.find((each) => each.name === name) as StackDeclaration;
  return rest.length > 0 ? outputOf(asked, stack, rest.join('.')) : [{ stack: stack.within ?? '' }];
}

export function outputOf(asked: Asked, { file, within }: StackDeclaration, name: string): Piece[] {
  // A transform can add outputs that are written nowhere.
  const isOpen = outputNamesOf(file).some((each) => each.startsWith('Fn::'));
  if (!isOpen) requireAmong(`${file.path} has no output`, name, outputNamesOf(file));
  const key = pathOf({ within, logicalId: name });
  const isMasked = entryOf(asked.setting.contents.manifest.outputs ?? {}, key)?.masked;
  if (isMasked || holdsSecret(file, name)) refuseSecret(asked, `The output ${key}`);
  return [{ stack: within ?? '', output: name }];
}

function holdsSecret(file: TemplateFile, output: string): boolean {
  const { Value } = asMap(entryOf(asMap(file.root.Outputs), output));
  const secrets = secretNamesOf(file);
  return (ifSound(() => referencesIn(Value)) ?? []).some(({ name, attribute }) => {
    const type = file.resources.find(({ logicalId }) => logicalId === name)?.type;
    return secrets.includes(name) || SECRET_ATTRIBUTES.has(`${type} ${attribute}`);
  });
}
