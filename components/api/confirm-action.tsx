'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions, DialogClose } from '@/components/ui/dialog';
import { ProblemBanner } from './problem-banner';
import { useAction } from './use-action';
import { useAskedDialog } from './use-asked-dialog';

interface ConfirmActionProps<Result> {
  trigger: ReactNode;
  title: string;
  confirmLabel: string;
  cancelLabel?: string;
  variant?: 'destructive' | 'primary';
  /** An address with `?do=` and this opens the question. It never answers it. */
  askedBy?: string;
  write: () => Promise<Result>;
  onDone: (result: Result) => void;
  /** What will follow from it. */
  children: ReactNode;
  /** Stands below that, and is there only while the question is open. */
  details?: ReactNode;
}

/** A write with consequences, behind a question. */
export function ConfirmAction<Result>(props: ConfirmActionProps<Result>) {
  const [open, setOpen] = useAskedDialog(props.askedBy);
  const action = useAction(props.write, {
    onDone(result) {
      setOpen(false);
      props.onDone(result);
    },
  });

  function toggle(next: boolean) {
    setOpen(next);
    if (next) action.reset();
  }

  return (
    <Dialog
      open={open}
      onOpenChange={toggle}
      trigger={props.trigger}
      title={props.title}
      description={props.children}
    >
      {props.details && (
        <div
          className="space-y-4 empty:hidden"
          onKeyDown={({ key, target }) =>
            key === 'Enter' &&
            target instanceof HTMLInputElement &&
            target.type === 'text' &&
            action.run()
          }
        >
          {props.details}
        </div>
      )}
      <ProblemBanner error={action.error} />
      <DialogActions>
        <DialogClose>{props.cancelLabel}</DialogClose>
        <Button
          variant={props.variant ?? 'destructive'}
          busy={action.busy}
          onClick={() => action.run()}
        >
          {props.confirmLabel}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
