import { clsx } from 'clsx';
import { Badge } from '@/components/ui/badge';
import { PanelNote } from '@/components/ui/panel';
import type { FileDiff, Hunk } from '@/lib/domain/blueprint/diff';
import { counted } from '@/lib/domain/words';

const MAX_ROWS = 3000;
const TINTS: Record<string, string> = { '+': 'bg-success-soft', '-': 'bg-danger-soft' };

export function FileDiffs({ files }: { files: FileDiff[] }) {
  if (files.length === 0) return <PanelNote>The files are the same.</PanelNote>;
  return (
    <div className="space-y-3">
      {files.map((file) => (
        <OneFile key={file.path} file={file} />
      ))}
    </div>
  );
}

function OneFile({ file: { path, change, hunks } }: { file: FileDiff }) {
  const rows = hunks.flatMap(rowsOf);
  const count = (sign: string) => rows.filter((row) => row.sign === sign).length;
  return (
    <div className="overflow-hidden card">
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2 text-dense">
        <code className="min-w-0 font-medium wrap-anywhere">{path}</code>
        {change !== 'changed' && <Badge>{change === 'added' ? 'Added' : 'Removed'}</Badge>}
        <span className="ml-auto space-x-2 tabular-nums">
          <span className="text-success">+{count('+')}</span>
          <span className="text-danger">−{count('-')}</span>
        </span>
      </div>
      {rows.length === 0 && (
        <PanelNote>
          {change === 'changed'
            ? 'Only its line endings or its byte order mark differ.'
            : 'The file is empty.'}
        </PanelNote>
      )}
      <DiffLines hunks={hunks} />
      {rows.length > MAX_ROWS && (
        <PanelNote>
          {counted(rows.length - MAX_ROWS, 'more line')}. “stacklease blueprint diff” prints them
          all.
        </PanelNote>
      )}
    </div>
  );
}

export function DiffLines({ hunks, numbered = true }: { hunks: Hunk[]; numbered?: boolean }) {
  const rows = hunks.flatMap(rowsOf);
  return (
    <div className="font-mono text-xs leading-5">
      {rows.slice(0, MAX_ROWS).map(({ sign, text, before, after, afterGap }, index) => (
        <div
          key={index}
          className={clsx('flex', TINTS[sign], afterGap && index > 0 && 'border-t-4 border-double')}
        >
          {numbered &&
            [before, after].map((number, side) => (
              <span key={side} className="w-10 shrink-0 text-right text-muted select-none">
                {number}
              </span>
            ))}
          <span className="w-7 shrink-0 text-center select-none">{sign}</span>
          <span className="min-w-0 pr-3 wrap-anywhere whitespace-pre-wrap">{text}</span>
        </div>
      ))}
    </div>
  );
}

function rowsOf({ oldStart, newStart, lines }: Hunk) {
  let [before, after] = [oldStart, newStart];
  return lines.map((line, index) => {
    const sign = line.charAt(0);
    return {
      sign,
      text: line.slice(1),
      before: sign === '+' ? undefined : before++,
      after: sign === '-' ? undefined : after++,
      afterGap: index === 0,
    };
  });
}
