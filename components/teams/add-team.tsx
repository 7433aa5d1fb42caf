'use client';

import { Plus } from 'lucide-react';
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
import { normalizeName } from '@/lib/domain/names';

export function AddTeam({ taken }: { taken: string[] }) {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useState('');
  const name = normalizeName(typed);
  const form = useCheckedForm(
    { name: taken.includes(name) ? 'There is such a team already.' : nameError(typed) },
    () => api.putTeam({ params: { name }, body: {} }),
    {
      onDone() {
        setOpen(false);
        setTyped('');
        router.refresh();
      },
    },
  );
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      title="Add a team"
      description="Add its members afterwards."
      trigger={
        <Button variant="primary" icon={<Plus />}>
          Add a team
        </Button>
      }
    >
      <Form className="space-y-4" {...form.props}>
        <Field label="Name" error={form.errorOn('name')}>
          {(control) => (
            <Input
              {...control}
              placeholder="e.g. payments"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          )}
        </Field>
        <ProblemBanner {...form.problem} />
        <DialogSubmit label="Add" busy={form.busy} />
      </Form>
    </Dialog>
  );
}
