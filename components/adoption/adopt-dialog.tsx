import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { Button } from '@/components/ui/button';
import { Input, Option } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { nameError } from '@/components/ui/name-error';
import type { ExistingStack } from '@/lib/contracts/adoption';

interface AdoptProps {
  target: string;
  stack: ExistingStack;
}

export function AdoptDialog({ target, stack }: AdoptProps) {
  return (
    <Dialog
      trigger={
        <Button size="small" aria-label={`Adopt ${stack.name}`}>
          Adopt
        </Button>
      }
      title={`Adopt ${stack.name}?`}
      description="It becomes a protected environment that does not expire, with its history. All that changes at AWS is that termination protection is turned on."
    >
      <AdoptForm {...{ target, stack }} />
    </Dialog>
  );
}

function AdoptForm({ target, stack }: AdoptProps) {
  const router = useRouter();
  const [name, setName] = useState(stack.suggestedName);
  const [owner, setOwner] = useState('');
  const [takeOver, setTakeOver] = useState(false);
  const form = useCheckedForm(
    {
      name: nameError(name),
      owner: undefined,
      takeOver: stack.foreign && !takeOver && 'Two portals must not manage one stack.',
    },
    () =>
      api.adoptStack({
        params: { name: target },
        body: { stack: stack.stackId, name, owner: owner.trim() || undefined, takeOver },
      }),
    { leavesPage: true, onDone: ({ id }) => router.push(`/environments/${id}`) },
  );

  return (
    <Form {...form.props} aria-label="Adopt" className="space-y-4">
      <Field label="Name" error={form.errorOn('name')}>
        {(control) => (
          <Input {...control} value={name} onChange={(event) => setName(event.target.value)} />
        )}
      </Field>
      <Field
        label="Owner"
        hint="A person's address or a service account's name."
        error={form.errorOn('owner')}
      >
        {(control) => (
          <Input
            {...control}
            placeholder="You"
            value={owner}
            onChange={(event) => setOwner(event.target.value)}
          />
        )}
      </Field>
      {stack.foreign && (
        <Field label="It belongs to another portal" error={form.errorOn('takeOver')}>
          {({ id: _id, 'aria-labelledby': _label, ...control }) => (
            <Option
              {...control}
              type="checkbox"
              checked={takeOver}
              onChange={(event) => setTakeOver(event.target.checked)}
            >
              That portal no longer runs, so take it over
            </Option>
          )}
        </Field>
      )}
      <ProblemBanner {...form.problem} />
      <DialogSubmit label="Adopt" busy={form.busy} />
    </Form>
  );
}
