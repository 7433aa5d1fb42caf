import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from './banner';
import { CopyBlock } from './copy';
import { DialogActions, DialogClose } from './dialog';

interface ShownOnceProps {
  noun: string;
  text: string;
  icon: LucideIcon;
  children: ReactNode;
}

/** Takes the place of a dialog's form, with the secret that it has made. */
export function ShownOnce({ noun, text, icon, children }: ShownOnceProps) {
  return (
    <>
      <Banner tone="accent" icon={icon} title={`Copy this ${noun} now. It is shown only once.`}>
        <CopyBlock text={text} what={`the ${noun}`} />
        <p className="text-muted">{children}</p>
      </Banner>
      <DialogActions>
        <DialogClose>Done</DialogClose>
      </DialogActions>
    </>
  );
}
