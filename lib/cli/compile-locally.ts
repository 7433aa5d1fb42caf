import type { SentTemplate } from '@/lib/contracts/templates';
import { compile } from '@/lib/domain/blueprint/compile';
import { sentTemplate } from '@/lib/domain/blueprint/sent-template';
import { ANYWHERE } from '@/lib/domain/checks/samples';
import { checkGivenInputs, PLACEHOLDERS } from '@/lib/validator/given-inputs';
import { localPath } from './files';
import { readLocalBlueprint } from './local-blueprint';
import { located, refusal } from './problems';

export async function compileLocally(
  path: string,
  given: Record<string, string> = {},
): Promise<SentTemplate[]> {
  const { contents, files, pathOf } = await readLocalBlueprint(localPath(path));
  const { inputs, findings } = checkGivenInputs(contents, given, { mayBeMissing: true });
  if (findings[0]) throw refusal('invalid_input', findings[0].message, located(findings, pathOf));
  const { stacks, bodies } = compile(contents, inputs, ANYWHERE, PLACEHOLDERS);
  return stacks.map((stack) =>
    sentTemplate(stack, files[stack.templatePath] ?? '', bodies[stack.key]),
  );
}
