import type { Diagnostic } from '@aws/cloudformation-validate';
import { asMap } from '@/lib/domain/template/types';
import type { TemplateMap, TemplatePath, TemplateValue } from '@/lib/domain/template/types';
import { writtenNameOf } from '../loops';
import { isWithin, valueAt, walk } from '../tree';

const SECTION = /^(Resources|Parameters|Outputs|Mappings|Conditions|Rules)[./]/;

/**
 * Finds where a diagnostic points in `opened`, which is `root` with its loops opened. Some name a
 * path, some a line of the JSON, and some both.
 */
export function locatorFor(
  root: TemplateMap,
  opened: TemplateMap,
): (diagnostic: Diagnostic) => TemplatePath {
  let lines: Map<number, TemplatePath> | undefined;
  return (diagnostic) => {
    const { propertyPath = '', startLine = 0 } = diagnostic;
    const owner = SECTION.test(propertyPath) ? undefined : declarationOf(opened, diagnostic);
    const named = follow(opened, owner ?? [], propertyPath);
    if (owner && named.length > 2) return named;
    const lined = (lines ??= pathsByLine(root)).get(startLine) ?? [];
    return isWithin(lined, named) ? lined : named;
  };
}

/** For an output that a loop made, only the message says which it is. */
function declarationOf(
  root: TemplateMap,
  { entity, message }: Diagnostic,
): TemplatePath | undefined {
  const section = `${entity?.entityType ?? 'Output'}s`;
  const name = entity?.logicalId ?? /^Output '([^']*)'/.exec(message)?.[1];
  const written = name && writtenNameOf(asMap(root[section]), name);
  return written ? [section, written] : undefined;
}

/** Steps are parted by dots or slashes, which keys may hold too. */
function follow(root: TemplateMap, from: TemplatePath, written: string): TemplatePath {
  const path = [...from];
  let value = valueAt(root, from);
  let step = '';
  for (const piece of written.split(/(?=[./])/)) {
    step += step ? piece : piece.replace(/^[./]/, '');
    const inner = valueAt(value, [step]);
    if (inner === undefined) continue;
    path.push(Array.isArray(value) ? Number(step) : step);
    [value, step] = [inner, ''];
  }
  return path;
}

/** Indented JSON gives each value a line, and one more to close a map or list that is not empty. */
function pathsByLine(root: TemplateValue): Map<number, TemplatePath> {
  const paths = new Map<number, TemplatePath>();
  let line = 0;
  let depth = 0;
  walk(root, [], (_value, at) => {
    line += 1 + Math.max(0, depth - at.length);
    depth = at.length;
    paths.set(line, at);
  });
  return paths;
}
