import { useRef, useState, type ReactNode } from 'react';
import { Input } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { pathError } from './paths';

interface PathDialogProps {
  trigger: ReactNode;
  title: string;
  description: string;
  confirmLabel: string;
  initial?: string;
  /** The paths of the other files. */
  taken: string[];
  onPath: (path: string) => void;
  /** Takes the focus, in the trigger's place, once a path has been given. */
  focusNext: () => void;
}

export function PathDialog(props: PathDialogProps) {
  const { confirmLabel, initial, taken, onPath, focusNext, ...dialog } = props;
  const given = useRef(false);
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();

  function edit(text: string | undefined) {
    setTyped(text);
    setError(undefined);
  }

  return (
    <Dialog
      {...dialog}
      open={typed !== undefined}
      onOpenChange={(open) => edit(open ? (initial ?? '') : undefined)}
      onCloseAutoFocus={(event) => {
        if (!given.current) return;
        given.current = false;
        event.preventDefault();
        focusNext();
      }}
    >
      <Form
        className="space-y-4"
        onSubmit={() => {
          const path = (typed ?? '').trim().replaceAll('\\', '/').replace(/^\.\//, '');
          const refusal = pathError(path, taken);
          if (refusal) return setError(refusal);
          edit(undefined);
          given.current = true;
          onPath(path);
        }}
      >
        <Field label="Path" error={error}>
          {(control) => (
            <Input
              {...control}
              className="font-mono"
              value={typed ?? ''}
              onChange={(event) => edit(event.target.value)}
            />
          )}
        </Field>
        <DialogSubmit label={confirmLabel} />
      </Form>
    </Dialog>
  );
}
