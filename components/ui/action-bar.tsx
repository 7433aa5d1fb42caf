import type { ReactNode } from 'react';
import { Button, ButtonLink } from './button';

/** Keeps a long page's main button in sight. */
export function ActionBar({ children }: { children: ReactNode }) {
  return (
    <div className="sticky bottom-3 z-20 space-y-3 rounded-lg border border-line-strong bg-surface p-3 shadow-overlay">
      {children}
    </div>
  );
}

interface SaveBarProps {
  cancelHref: string;
  busy: boolean;
  /** Stands above the buttons. */
  children: ReactNode;
  /** Stands beside them. */
  note?: ReactNode;
}

export function SaveBar({ cancelHref, busy, children, note }: SaveBarProps) {
  return (
    <ActionBar>
      {children}
      <div className="flex flex-wrap items-center justify-end gap-2">
        {note && <p className="flex-1 basis-64 text-dense">{note}</p>}
        <ButtonLink href={cancelHref}>Cancel</ButtonLink>
        <Button type="submit" variant="primary" busy={busy}>
          Save
        </Button>
      </div>
    </ActionBar>
  );
}
