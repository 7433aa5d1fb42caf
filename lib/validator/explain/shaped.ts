import type { TemplateFile } from '@/lib/domain/blueprint/files';
import type { Finding } from '@/lib/domain/finding';
import { closestName } from '@/lib/domain/spelling';
import { asMap, type TemplatePath, type TemplateValue } from '@/lib/domain/template/types';
import { OPEN_MAP, shapeOf, type Shape } from '../shapes';
import { branchesOf, possibleValues } from '../tree';
import { findingOn, keyToken, misspelt, quote } from './tokens';

const keys = (...names: string[]): Shape => new Map(names.map((name) => [name, undefined]));
const CREATION_POLICY: Shape = new Map([
  ['ResourceSignal', keys('Count', 'Timeout')],
  ['AutoScalingCreationPolicy', keys('MinSuccessfulInstancesPercent')],
  ['StartFleet', undefined],
]);

/**
 * Holds resources against the resource specification, for what the engine lets pass: near misses
 * in SAM's types, unions and `CreationPolicy`, and a list of pairs where a type takes a map.
 */
export function misshapen(file: TemplateFile): Finding[] {
  function within(shape: Shape, value: TemplateValue | undefined, from: TemplatePath): Finding[] {
    return possibleValues(value, from).flatMap(([map, mapAt]) =>
      Object.entries(asMap(map)).flatMap(([name, inner]) => {
        const innerShape = shape.get(name);
        const at = [...mapAt, name];
        if (innerShape === OPEN_MAP) return listForMap(file, at, inner);
        if (innerShape) return within(innerShape, inner, at);
        if (shape.has(name) || name === 'Ref' || name.startsWith('Fn::')) return [];
        const free = [...shape.keys()].filter((known) => !Object.hasOwn(asMap(map), known));
        return nearMiss(file, at, closestName(name, free));
      }),
    );
  }
  return file.resources.flatMap(({ type, body, declaredAt }) => {
    const shape = shapeOf(type);
    return [
      ...(shape ? within(shape, body.Properties, [...declaredAt, 'Properties']) : []),
      ...within(CREATION_POLICY, body.CreationPolicy, [...declaredAt, 'CreationPolicy']),
    ];
  });
}

/** Only a warning, since the specification may lag behind AWS. */
function nearMiss(file: TemplateFile, at: TemplatePath, meant: string | undefined): Finding[] {
  if (!meant) return [];
  const words = misspelt(`${quote(String(at.at(-1)))} is not a known key here.`, meant);
  return [
    findingOn(file, at, keyToken(file, at), { severity: 'warning', code: 'F3002', ...words }),
  ];
}

function listForMap(file: TemplateFile, at: TemplatePath, value: TemplateValue): Finding[] {
  if (!branchesOf(value, at).some(([branch]) => Array.isArray(branch))) return [];
  return [
    findingOn(file, at, keyToken(file, at), {
      severity: 'error',
      code: 'F3012',
      message: `${at.at(-1)} must be a map here, not a list.`,
      suggestion: 'Write each entry as "Name: value", with no dash',
    }),
  ];
}
