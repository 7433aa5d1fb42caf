import { clsx } from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { Ref } from 'react';
import { TONE_BOX, TONE_TEXT, type Tone } from './tone';

export interface StatusLook {
  label: string;
  icon: LucideIcon;
  tone: Tone;
}

/** Always an icon and a word, so that colour is never the only sign. */
export function Status({ look, pill }: { look: StatusLook; pill?: boolean }) {
  const { label, icon: Icon, tone } = look;
  return (
    <span
      className={clsx(
        'inline-flex items-center gap-1.5 text-dense font-medium whitespace-nowrap',
        TONE_TEXT[tone],
        pill && ['h-6 rounded-full border pr-2.5 pl-2', TONE_BOX[tone]],
      )}
    >
      <Icon className={clsx('size-3.5', Icon === LoaderCircle && 'animate-spin')} />
      {label}
    </span>
  );
}

/** Stands beside a page's title, and is announced when it changes. */
export function PageStatus({ look, ref }: { look: StatusLook; ref?: Ref<HTMLSpanElement> }) {
  return (
    <span ref={ref} role="status" aria-label="Status" tabIndex={-1} className="flex rounded-full">
      <Status look={look} pill />
    </span>
  );
}
