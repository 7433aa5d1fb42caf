import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { nameError } from '@/components/ui/name-error';
import type { Environment } from '@/lib/contracts/environments';

export function HandOver({
  environment,
  keepsAccess,
}: {
  environment: Environment;
  keepsAccess: boolean;
}) {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [owner, setOwner] = useState('');
  const [name, setName] = useState(environment.name);
  const form = useCheckedForm(
    { owner: !owner.trim() && 'Say who is to own it.', name: nameError(name) },
    () => api.handOver({ params: { ref: environment.id }, body: { owner, name } }),
    {
      onDone({ id }) {
        setOpen(false);
        // Its name leads to it only for its owner.
        router.replace(keepsAccess ? `/environments/${id}` : '/environments');
      },
    },
  );
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      title={`Hand ${environment.name} over`}
      description={`The new owner gets its warnings and its secrets, and its schedule follows their time zone. ${keepsAccess ? '' : 'You keep only what is shared with you.'}`}
      trigger={<Button size="small">Hand over</Button>}
    >
      <Form className="space-y-4" {...form.props}>
        <Field
          label="New owner"
          error={form.errorOn('owner')}
          hint="An address, or a service account’s name."
        >
          {(control) => (
            <Input {...control} value={owner} onChange={({ target }) => setOwner(target.value)} />
          )}
        </Field>
        <Field
          label="Name"
          error={form.errorOn('name')}
          hint="Change it if they already use this one."
        >
          {(control) => (
            <Input {...control} value={name} onChange={({ target }) => setName(target.value)} />
          )}
        </Field>
        <ProblemBanner {...form.problem} />
        <DialogSubmit label="Hand over" busy={form.busy} />
      </Form>
    </Dialog>
  );
}
