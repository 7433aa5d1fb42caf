import { clsx } from 'clsx';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { DiffLines } from '@/components/blueprint/file-diffs';
import { diffValues, isLong } from '@/lib/domain/update/value-diff';

interface ValueChangeProps {
  before: string | null;
  after: string | null;
  /** False where the new value comes from something that has yet to be made. */
  known?: boolean;
  /** Shown before the two values, where an arrow would not say enough. */
  labels?: [string, string];
}

export function DifferenceRows({ children }: { children: ReactNode }) {
  return <dl className="space-y-1.5 text-dense">{children}</dl>;
}

/** A property or an input, and what becomes of it. */
export function DifferenceRow({ name, children }: { name: ReactNode; children: ReactNode }) {
  return (
    <div className="grid gap-x-4 gap-y-0.5 wrap-anywhere sm:grid-cols-[minmax(0,1fr)_minmax(0,2fr)]">
      <dt>{name}</dt>
      <dd className="min-w-0 space-y-0.5">{children}</dd>
    </div>
  );
}

export function ValueChange({ before, after, known = true, labels }: ValueChangeProps) {
  if (known && before === null && after === null)
    return <p className="text-muted">AWS did not give its values.</p>;
  if (isLong(before) || (known && isLong(after)))
    return <LongChange {...{ before, after, known, labels }} />;
  const label = (text: string) => (
    <span className={labels ? 'text-xs text-muted' : 'sr-only'}>{text} </span>
  );
  return (
    <p className={clsx('flex flex-wrap items-center gap-y-0.5', labels ? 'gap-x-4' : 'gap-x-2')}>
      <span className="min-w-0">
        {label(labels?.[0] ?? 'From')}
        <Value text={before} tint={labels ? 'bg-ink/6' : 'bg-danger-soft'} />
      </span>
      {!labels && <ArrowRight className="size-3.5 text-muted" />}
      <span className="min-w-0">
        {label(labels?.[1] ?? 'to')}
        {known ? (
          <Value text={after} tint={labels ? 'bg-warning-soft' : 'bg-success-soft'} />
        ) : (
          <span className="text-muted">known afterwards</span>
        )}
      </span>
    </p>
  );
}

function Value({ text, tint }: { text: string | null; tint: string }) {
  if (!text) return <span className="text-muted italic">{text === null ? 'none' : 'empty'}</span>;
  return <code className={`rounded box-decoration-clone px-1 py-0.5 text-xs ${tint}`}>{text}</code>;
}

function LongChange({ before, after, known, labels = ['Before', 'After'] }: ValueChangeProps) {
  const hunks = diffValues(before, known ? after : '');
  if (hunks.length === 0) return <p className="text-muted">What differs is hidden or cut off.</p>;
  return (
    <details>
      <summary className="w-fit rounded-xs text-accent">
        {known ? 'Show the difference' : 'Known afterwards. Show what it is now'}
      </summary>
      <div className="mt-1.5 overflow-hidden rounded-md border">
        <p className="space-x-3 border-b px-3 py-1 text-xs">
          <span className="text-danger">− {labels[0]}</span>{' '}
          {known && <span className="text-success">+ {labels[1]}</span>}
        </p>
        <DiffLines hunks={hunks} numbered={false} />
      </div>
    </details>
  );
}
