'use client';

import { clsx } from 'clsx';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button } from './button';

interface DialogProps {
  /** With `onOpenChange`, for a caller that needs to know. Otherwise the dialog keeps its own state. */
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  /** Opens the dialog, and gets the focus back after it. */
  trigger: ReactNode;
  title: string;
  description: ReactNode;
  /** Makes room for code. */
  wide?: boolean;
  /** Runs as the focus returns to the trigger, and can prevent that. */
  onCloseAutoFocus?: (event: Event) => void;
  /** They exist only while it is open, so a form among them starts afresh each time. */
  children: ReactNode | ((close: () => void) => ReactNode);
}

export function Dialog(props: DialogProps) {
  const [ownOpen, setOwnOpen] = useState(false);
  const { open = ownOpen, onOpenChange = setOwnOpen } = props;
  const { trigger, title, description, wide, children } = props;
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Overlay
          className={clsx(
            'fixed inset-0 z-40 grid animate-appear items-start justify-items-center overflow-y-auto bg-scrim p-4',
            wide ? 'pt-[6vh]' : 'pt-[16vh]',
          )}
        >
          <Radix.Content
            // The second half of a double click on the trigger lands outside.
            onPointerDownOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={props.onCloseAutoFocus}
            className={clsx(
              'w-full space-y-4 rounded-xl border bg-surface p-5 wrap-anywhere shadow-overlay outline-none',
              wide ? 'max-w-3xl' : 'max-w-md',
            )}
          >
            <div>
              <Radix.Title className="text-base font-semibold">{title}</Radix.Title>
              <Radix.Description className="mt-1.5 text-muted">{description}</Radix.Description>
            </div>
            {typeof children === 'function' ? children(() => onOpenChange(false)) : children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="flex justify-end gap-2 pt-1">{children}</div>;
}

export function DialogClose({ children = 'Cancel' }: { children?: string }) {
  return (
    <Radix.Close asChild>
      <Button>{children}</Button>
    </Radix.Close>
  );
}

interface DialogSubmitProps {
  label: string;
  busy?: boolean;
  /** A third way, which stands apart from the two. */
  aside?: ReactNode;
}

/** The last row of a form in a dialog. */
export function DialogSubmit({ label, busy, aside }: DialogSubmitProps) {
  return (
    <DialogActions>
      {aside && <div className="mr-auto">{aside}</div>}
      <DialogClose />
      <Button type="submit" variant="primary" busy={busy}>
        {label}
      </Button>
    </DialogActions>
  );
}
