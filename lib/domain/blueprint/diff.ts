import { structuredPatch } from 'diff';
import { entryOf } from '@/lib/domain/template/types';

export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** Each starts with a space, + or -. */
  lines: string[];
}

export interface FileDiff {
  path: string;
  change: 'added' | 'changed' | 'removed';
  /** Empty where only line endings or a byte order mark differ. */
  hunks: Hunk[];
}

/** The search for the shortest diff takes time by the square of this, shared among the files. */
const MAX_EDITS = 1500;
const CONTEXT_LINES = 3;

type Files = Readonly<Record<string, string>>;

export function diffFiles(from: Files, to: Files): FileDiff[] {
  const paths = Object.keys({ ...from, ...to })
    .filter((path) => entryOf(from, path) !== entryOf(to, path))
    .sort();
  const maxEditLength = Math.ceil(MAX_EDITS / Math.sqrt(paths.length));
  return paths.map((path) => {
    const before = entryOf(from, path);
    const after = entryOf(to, path);
    return {
      path,
      change: before === undefined ? 'added' : after === undefined ? 'removed' : 'changed',
      hunks: hunksOf(asLines(before), asLines(after), maxEditLength),
    };
  });
}

/** How a file was saved would otherwise make every line differ. */
function asLines(text = ''): string {
  const plain = text.replace(/^\uFEFF/, '').replace(/\r\n/g, '\n');
  return plain === '' || plain.endsWith('\n') ? plain : `${plain}\n`;
}

function hunksOf(before: string, after: string, maxEditLength: number): Hunk[] {
  if (before === after) return [];
  const options = { context: CONTEXT_LINES, maxEditLength };
  const patch = before && after && structuredPatch('', '', before, after, '', '', options);
  return patch ? patch.hunks : [wholeFile(before, after)];
}

function wholeFile(before: string, after: string): Hunk {
  const signed = (sign: string, text: string) =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => sign + line);
  const removed = signed('-', before);
  const added = signed('+', after);
  return {
    oldStart: 1,
    oldLines: removed.length,
    newStart: 1,
    newLines: added.length,
    lines: [...removed, ...added],
  };
}
