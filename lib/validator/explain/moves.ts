import type { TemplateFile } from '@/lib/domain/blueprint/files';
import { markOf, positionAt } from '@/lib/domain/template/position';
import { asText } from '@/lib/domain/template/types';
import type { Mark, Span, TemplatePath } from '@/lib/domain/template/types';
import { OPEN_MAP, shapeOf, type Shape } from '../shapes';
import { isWithin, valueAt } from '../tree';
import { typeOf } from './subject';

export const SECTIONS = [
  'AWSTemplateFormatVersion',
  'Description',
  'Metadata',
  'Transform',
  'Parameters',
  'Rules',
  'Mappings',
  'Conditions',
  'Resources',
  'Outputs',
];
export const RESOURCE_KEYS = [
  'Type',
  'Properties',
  'DependsOn',
  'Condition',
  'Metadata',
  'DeletionPolicy',
  'UpdateReplacePolicy',
  'UpdatePolicy',
  'CreationPolicy',
];

/** The map in which a key would be right, and how to say where that is. */
interface Home {
  at: TemplatePath;
  words: string;
}

export function homeOf(file: TemplateFile, at: TemplatePath): Home | undefined {
  const key = String(at.at(-1));
  if (asText(valueAt(file.root, [...at, 'Type']))?.includes('::'))
    return { at: ['Resources'], words: 'directly under Resources' };
  if (at[0] !== 'Resources') return undefined;
  const resource = at.slice(0, 2);
  if (at.length === 4 && RESOURCE_KEYS.includes(key) && key !== 'Type')
    return { at: resource, words: 'beside Properties' };

  // Looks in each map on the way down to the key, and then just below the last.
  let shape = shapeOf(typeOf(file, at[1]));
  let way = [...resource, 'Properties'] as TemplatePath;
  let above: Home | undefined;
  for (const step of at.slice(3)) {
    if (typeof step === 'string' && step !== 'Fn::If') {
      if (way.length === at.length - 1) break;
      if (shape?.has(key)) above = homeAt(way);
      shape = shape?.get(step);
    }
    way = [...way, step];
  }
  if (at.length === 3 && shape?.has(key)) return homeAt(way);
  return homeBelow(file, shape, way, key) ?? above;
}

function homeBelow(file: TemplateFile, shape: Shape | undefined, at: TemplatePath, key: string) {
  // Where a map holds nothing but another of free keys, as Lambda's Environment does, any key fits.
  const fits = (inner?: Shape) => inner?.has(key) || (inner === OPEN_MAP && shape?.size === 1);
  const homes = [...(shape ?? [])].flatMap(([name, inner]) => (fits(inner) ? name : []));
  const written = homes.filter((name) => valueAt(file.root, [...at, name]) !== undefined);
  const [home, another] = written.length > 0 ? written : homes;
  return home && !another ? homeAt([...at, home]) : undefined;
}

function homeAt(at: TemplatePath): Home {
  return { at, words: `under ${at.findLast((step) => typeof step === 'string')}` };
}

/** The edit that moves an entry of block YAML into a map, where it is one of indentation alone. */
export function moveOf(
  file: TemplateFile,
  from: TemplatePath,
  to: TemplatePath,
): { token: Span; replacement: string } | undefined {
  const { text } = file;
  const [entry, source, target] = [from, from.slice(0, -1), to].map((at) => markOf(file, at));
  const siblings = entriesOf(text, source);
  const neighbours = entriesOf(text, target);
  if (entry?.key === undefined || !target || siblings.length < 2) return undefined;
  const [first] = neighbours;
  if (first?.key === undefined || valueAt(file.root, [...to, ...from.slice(-1)]) !== undefined)
    return undefined;

  const token = { start: entry.key, end: text.slice(0, entry.end).trimEnd().length };
  const indent = text.slice(text.lastIndexOf('\n', token.start) + 1, token.start);
  if (indent.trim()) return undefined;
  const wanted = ' '.repeat(positionAt(file, first.key).column - 1);
  const moved = text.slice(token.start, token.end).replaceAll(`\n${indent}`, `\n${wanted}`);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const place = siblings.indexOf(entry);

  if (siblings[place - 1] === target)
    return { token, replacement: wanted.slice(indent.length) + moved };
  if (siblings[place + 1] === target) {
    const replacement = text.slice(token.end, first.key).trimStart() + moved + newline + wanted;
    const isCommented = text.slice(token.end, target.key).includes('#');
    return isCommented ? undefined : { token: { ...token, end: first.key }, replacement };
  }
  const isLast = place === siblings.length - 1;
  if (isLast && isWithin(from, to) && from.length === to.length + 2)
    return { token, replacement: newline + wanted + moved };
  return undefined;
}

/** The entries of a map that is written in block style, with nothing merged into it. */
function entriesOf(text: string, map: Mark | undefined): Mark[] {
  if (!(map?.children instanceof Map) || text[map.start] === '{' || map.merge) return [];
  return [...map.children.values()];
}
