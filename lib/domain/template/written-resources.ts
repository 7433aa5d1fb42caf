import { LOOP_PREFIX } from './expander';
import { asList, asMap, asText } from './types';
import type { ResourceDeclaration, Template, TemplateMap, TemplatePath } from './types';

/**
 * Every resource as its author wrote it, whatever the inputs. One in a loop comes once, with the
 * placeholders in its name.
 */
export function writtenResources({ root, resources }: Template): ResourceDeclaration[] {
  return [...resources, ...loopsIn(asMap(root.Resources), ['Resources'])];
}

function loopsIn(entries: TemplateMap, path: TemplatePath): ResourceDeclaration[] {
  return Object.entries(entries).flatMap(([key, loop]) => {
    if (!key.startsWith(LOOP_PREFIX)) return [];
    const fragment = asMap(asList(loop)[2]);
    const at = [...path, key, 2];
    const own = Object.entries(fragment).flatMap(
      ([logicalId, value]) => declarationOf(logicalId, asMap(value), [...at, logicalId]) ?? [],
    );
    return [...own, ...loopsIn(fragment, at)];
  });
}

export function declarationOf(
  logicalId: string,
  body: TemplateMap,
  declaredAt: TemplatePath,
): ResourceDeclaration | undefined {
  const type = asText(body.Type);
  if (!type) return undefined;
  const properties = asMap(body.Properties);
  return { logicalId, type, condition: asText(body.Condition), properties, body, declaredAt };
}
