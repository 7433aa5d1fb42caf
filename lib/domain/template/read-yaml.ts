import {
  Composer,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  type CST,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
} from 'yaml';
import { nestedTooDeeply, repeatedKey, TemplateError } from './error';
import { MAX_TEMPLATE_DEPTH, MAX_TEMPLATE_NODES } from './limits';
import { markedList, markedMap, underKey, type Marked } from './marked';
import { asList, asMap } from './types';
import type { Position, SourceDocument, Span, TemplateValue } from './types';
import { explainYamlError } from './yaml-errors';

const TRUE = /^(true|True|TRUE|yes|Yes|YES|on|On|ON)$/;
const FALSE = /^(false|False|FALSE|no|No|NO|off|Off|OFF)$/;
const NULL = /^(|~|null|Null|NULL)$/;

export function readYaml(text: string): SourceDocument {
  const lines = new LineCounter();
  const positionAt = (offset: number): Position => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col };
  };
  const { value, mark } = convert(compose(text, lines, positionAt), positionAt);
  return { text, root: value, marks: mark };
}

type Locate = (offset: number) => Position;

function compose(text: string, lines: LineCounter, positionAt: Locate): ParsedNode {
  // Scalars stay text here, and repeated keys are found later, in linear time.
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const documents = [...composer.compose(tokensOf(text, lines, positionAt), true, text.length)];

  const faulty = documents.find(({ errors }) => errors.length > 0);
  if (faulty) {
    const { cause, offset, fix } = explainYamlError(text, faulty);
    throw new TemplateError('syntax', `This is not valid YAML: ${cause}.`, positionAt(offset), fix);
  }
  const [first, second] = documents
    .map((document) => document.contents)
    .filter((node) => node && !(isScalar(node) && !node.value));
  if (!first) throw new TemplateError('not_a_template', 'The file is empty.');
  if (second) {
    const message = 'The file holds several YAML documents, and CloudFormation reads only one.';
    throw new TemplateError('syntax', message, positionAt(second.range[0]));
  }
  return first;
}

/** Drives the parser by hand, to refuse deep nesting at the moment it is reached. */
function* tokensOf(text: string, lines: LineCounter, positionAt: Locate): Generator<CST.Token> {
  lines.addNewLine(0);
  const parser = new Parser(lines.addNewLine);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_TEMPLATE_DEPTH + 2) {
      throw nestedTooDeeply(positionAt(parser.offset));
    }
  }
  yield* parser.end();
}

function convert(contents: ParsedNode, positionAt: Locate): Marked {
  const anchors = new Map<string, { marked: Marked; size: number; height: number }>();
  let size = 0;
  let deepest = 0;

  function read(node: ParsedNode, depth: number): Marked {
    if (isAlias(node)) return followAlias(node.source, depth, positionAt(node.range[0]));
    const sizeBefore = size++;
    const deepestBefore = deepest;
    deepest = depth;
    const marked = applyTag(node.tag, readUntagged(node, depth));
    if (node.anchor) {
      anchors.set(node.anchor, { marked, size: size - sizeBefore, height: deepest - depth });
    }
    deepest = Math.max(deepest, deepestBefore);
    return marked;
  }

  function followAlias(name: string, depth: number, position: Position): Marked {
    const anchor = anchors.get(name);
    if (!anchor) {
      // Its name is left out, since it may be a password that starts with a star.
      const message = 'This alias has no anchor above it. Quote text that starts with *.';
      throw new TemplateError('syntax', message, position);
    }
    size += anchor.size;
    deepest = Math.max(deepest, depth + anchor.height);
    if (deepest > MAX_TEMPLATE_DEPTH) throw nestedTooDeeply(position);
    if (size > MAX_TEMPLATE_NODES) {
      const message = `The file's aliases expand to more than ${MAX_TEMPLATE_NODES} values.`;
      throw new TemplateError('too_large', message, position);
    }
    return anchor.marked;
  }

  function readUntagged(node: ParsedNode, depth: number): Marked {
    const range = { start: node.range[0], end: node.range[1] };
    if (isSeq<ParsedNode>(node)) {
      return markedList(
        node.items.map((item) => read(item, depth + 1)),
        range,
      );
    }
    if (isMap<ParsedNode, ParsedNode | null>(node)) return withMerge(entriesOf(node, depth), range);
    const spelling = String((node as Scalar).value ?? '');
    return { value: scalarValue(node as Scalar, spelling), mark: { ...range, spelling } };
  }

  function entriesOf(node: YAMLMap.Parsed, depth: number): Map<string, Marked> {
    const entries = new Map<string, Marked>();
    for (const { key, value } of node.items) {
      const [start, end] = (key ?? node).range;
      if (!isScalar(key)) {
        const message = 'A key must be plain text. Quote values that start with {{.';
        throw new TemplateError('syntax', message, positionAt(start));
      }
      const name = String(key.value);
      if (entries.has(name)) throw repeatedKey(name, positionAt(start));
      const marked = value ? read(value, depth + 1) : { value: null, mark: { start: end, end } };
      entries.set(name, underKey(marked, start));
    }
    return entries;
  }

  return read(contents, 0);
}

function withMerge(entries: Map<string, Marked>, range: Span): Marked {
  const merged = entries.get('<<');
  if (!merged) return markedMap(entries, range);
  entries.delete('<<');
  const { value, mark } = markedMap(new Map([...mergedEntries(merged), ...entries]), range);
  return { value, mark: { ...mark, merge: merged.mark.key } };
}

/** The entries that a `<<` key brings in, from a map or a list of maps. */
function mergedEntries({ value, mark }: Marked): [string, Marked][] {
  const { children = [] } = mark;
  if (Array.isArray(children)) {
    return children.flatMap((item, index) =>
      mergedEntries({ value: asList(value)[index] ?? null, mark: item }),
    );
  }
  return Array.from(children, ([name, child]) => [
    name,
    { value: asMap(value)[name] ?? null, mark: child },
  ]);
}

/** CloudFormation reads YAML 1.1 booleans. Numbers that would lose digits stay text. */
function scalarValue(node: Scalar, text: string): TemplateValue {
  if (node.type !== 'PLAIN' || node.tag) return text;
  if (NULL.test(text)) return null;
  if (TRUE.test(text)) return true;
  if (FALSE.test(text)) return false;
  return /^-?\d/.test(text) && String(Number(text)) === text ? Number(text) : text;
}

function applyTag(tag: string | undefined, marked: Marked): Marked {
  if (!tag?.startsWith('!') || tag === '!') return marked;
  const name = tag.slice(1);
  const key = name === 'Ref' || name === 'Condition' ? name : `Fn::${name}`;
  const { start, end } = marked.mark;
  return markedMap(new Map([[key, marked]]), { start, end });
}
