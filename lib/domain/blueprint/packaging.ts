import { isScalar, parseDocument, visit } from 'yaml';
import { markOf } from '@/lib/domain/template/position';
import type { Mark } from '@/lib/domain/template/types';
import type { BlueprintContents, TemplateFile } from './files';

/** A token of a template's text, and what stands for it: a nested file's URL, or a fixed text. */
export type Splice = { start: number; end: number } & ({ urlOf: string } | { text: string });

export type Upload = { path: string; splices: Splice[] };

interface PathToken {
  mark: Mark;
  urlOf: string;
}

export function nestsFiles(
  { path: own, nestings }: TemplateFile,
  templates: BlueprintContents['templates'],
): boolean {
  return nestings.some(({ path = '' }) => path !== own && templates.has(path));
}

/**
 * A stack's templates, each after all that it nests, and so the root last. A path that names
 * no file, or that leads back to a parent, stays as it is for CloudFormation to refuse.
 */
export function uploadsOf({
  template,
  templates,
}: Pick<BlueprintContents, 'template' | 'templates'>): Upload[] {
  const entered = new Set<string>();
  const uploads = new Map<string, Upload>();
  function enter(file: TemplateFile): void {
    entered.add(file.path);
    const tokens = file.nestings.flatMap(({ at, path = '' }) => {
      const child = templates.get(path);
      const mark = markOf(file, at);
      if (child && !entered.has(path)) enter(child);
      return mark && uploads.has(path) ? { mark, urlOf: path } : [];
    });
    uploads.set(file.path, { path: file.path, splices: splicesOf(file.text, tokens) });
  }
  enter(template);
  return [...uploads.values()];
}

/** The text to upload. A string in JSON's form is one in YAML too, wherever it stands. */
export function packagedText(
  text: string,
  splices: Splice[],
  urls: ReadonlyMap<string, string>,
): string {
  const pieces = splices.flatMap((splice, index) => [
    text.slice(splices[index - 1]?.end ?? 0, splice.start),
    JSON.stringify('text' in splice ? splice.text : urls.get(splice.urlOf)),
  ]);
  return pieces.join('') + text.slice(splices.at(-1)?.end ?? 0);
}

function splicesOf(text: string, tokens: PathToken[]): Splice[] {
  // The mark of an alias has its own key and its anchor's text, which comes earlier.
  const isAlias = ({ mark: { key = 0, start } }: PathToken) => start < key;
  const hasAnchor = ({ mark: { key, start } }: PathToken) => text.slice(key, start).includes('&');
  // Stacks that share a map through an alias share the token too.
  const direct = new Map(
    tokens
      .filter((token) => !isAlias(token))
      .map(({ mark: { start, end }, urlOf }) => {
        // A block scalar takes in the line breaks that end it.
        const { length } = text.slice(start, end).trimEnd();
        return [start, { start, end: start + length, urlOf }];
      }),
  );
  const aliases = tokens.some((token) => isAlias(token) || hasAnchor(token))
    ? aliasSplices(text, tokens, direct)
    : [];
  return [...direct.values(), ...aliases].sort((a, b) => a.start - b.start);
}

/** An alias that names a nested stack's file gets the URL, and no other alias changes its value. */
function aliasSplices(text: string, tokens: PathToken[], rewritten: ReadonlyMap<number, Splice>) {
  const pathsByKey = new Map(tokens.map(({ mark, urlOf }) => [mark.key, urlOf]));
  const anchors = new Map<string, unknown>();
  const splices: Splice[] = [];
  let key: number | undefined;
  visit(parseDocument(text, { schema: 'failsafe', uniqueKeys: false }), {
    Pair(_place, pair) {
      key = isScalar(pair.key) ? pair.key.range?.[0] : undefined;
    },
    Value(_place, node) {
      if (node.anchor) anchors.set(node.anchor, node);
    },
    Alias(place, { source, range }) {
      const [start = 0, end = 0] = range ?? [];
      const anchor = anchors.get(source);
      if (!isScalar(anchor)) return;
      const urlOf = place === 'value' ? pathsByKey.get(key) : undefined;
      const isRewritten = rewritten.has(anchor.range?.[0] ?? -1);
      if (urlOf && !isRewritten) splices.push({ start, end, urlOf });
      if (!urlOf && isRewritten) splices.push({ start, end, text: String(anchor.value) });
    },
  });
  return splices;
}
