import type { Mark, Position, SourceDocument, TemplatePath } from './types';

export function positionIn(text: string, offset: number): Position {
  return positionAmong(lineStartsOf(text), offset);
}

/** One document can have thousands of findings, so its lines are counted once. */
const lineStarts = new WeakMap<Mark, number[]>();

export function positionAt({ text, marks }: SourceDocument, offset: number): Position {
  const starts = lineStarts.get(marks) ?? lineStartsOf(text);
  lineStarts.set(marks, starts);
  return positionAmong(starts, offset);
}

export function markOf(document: SourceDocument, path: TemplatePath): Mark | undefined {
  return path.reduce<Mark | undefined>((mark, step) => {
    const children = mark?.children;
    return Array.isArray(children) ? children[Number(step)] : children?.get(String(step));
  }, document.marks);
}

/** Where the value at `path` starts, key and all, or its nearest ancestor if there is none. */
export function positionOf(document: SourceDocument, path: TemplatePath): Position {
  const mark = markOf(document, path);
  if (!mark) return positionOf(document, path.slice(0, -1));
  return positionAt(document, mark.key ?? mark.start);
}

export function spellingOf(document: SourceDocument, path: TemplatePath): string | undefined {
  return markOf(document, path)?.spelling;
}

function lineStartsOf(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
}

function positionAmong(starts: number[], offset: number): Position {
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
}
