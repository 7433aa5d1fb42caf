import { useState } from 'react';
import type { Workspace } from '@/components/editor/workspace';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { withWaiver } from '@/lib/domain/checks/add-waiver';
import type { Finding } from '@/lib/domain/finding';

export function WaiveDialog({ workspace, finding }: { workspace: Workspace; finding: Finding }) {
  const [open, setOpen] = useState(false);
  const [reason, setReason] = useState('');
  const [error, setError] = useState<string>();

  function waive() {
    if (reason.trim() === '') return setError('Say why this is acceptable.');
    try {
      workspace.setFiles(withWaiver(workspace.state.files, finding, reason));
      setOpen(false);
    } catch (refusal) {
      setError((refusal as Error).message);
    }
  }

  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button size="small" variant="quiet">
          Waive
        </Button>
      }
      title={`Waive ${finding.code}`}
      description={finding.message}
    >
      <Form className="space-y-4" onSubmit={() => waive()}>
        <Field
          label="Reason"
          hint="Written to blueprint.yaml, and shown with the finding from then on."
          error={error}
        >
          {(control) => (
            <Input
              {...control}
              maxLength={500}
              value={reason}
              onChange={(event) => {
                setReason(event.target.value);
                setError(undefined);
              }}
            />
          )}
        </Field>
        <DialogSubmit label="Waive" />
      </Form>
    </Dialog>
  );
}
