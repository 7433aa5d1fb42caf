import { clsx } from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONE_TEXT, type Tone } from '@/components/ui/tone';

interface SummaryRowProps {
  id?: string;
  /** Names it for screen readers. */
  label: string;
  icon: LucideIcon;
  /** A warning tints the whole row. */
  tone?: Tone;
  title: ReactNode;
  note: ReactNode;
  actions: ReactNode;
  children?: ReactNode;
}

export function SummaryRows({ children }: { children: ReactNode }) {
  return <div className="divide-y overflow-hidden card empty:hidden">{children}</div>;
}

/** How one side of an environment stands, such as its lease, and the ways to change that. */
export function SummaryRow(props: SummaryRowProps) {
  const { id, label, icon: Icon, tone = 'neutral', title, note, actions, children } = props;
  return (
    <section
      id={id}
      aria-label={label}
      className={clsx('space-y-3 px-4 py-3', tone === 'warning' && 'bg-warning-soft')}
    >
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <div className="flex min-w-0 flex-1 basis-56 gap-3 wrap-anywhere">
          <Icon
            className={clsx('mt-0.5', TONE_TEXT[tone], Icon === LoaderCircle && 'animate-spin')}
          />
          <div className="min-w-0">
            <p className="font-medium">{title}</p>
            <div className="min-h-5 text-dense text-muted">{note}</div>
          </div>
        </div>
        <div className="flex flex-wrap gap-2 empty:hidden">{actions}</div>
      </div>
      {children}
    </section>
  );
}
