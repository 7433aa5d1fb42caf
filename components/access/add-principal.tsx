'use client';

import { Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { useForm } from 'react-hook-form';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { nameError } from '@/components/ui/name-error';
import { emailSchema, type Principal, type Role } from '@/lib/contracts/principals';
import { normalizeName } from '@/lib/domain/names';
import { putPrincipal } from './put-principal';
import { RoleSelect } from './role-select';

const KINDS = {
  person: {
    title: 'Add a person',
    description:
      'No email is sent. They sign in through single sign-on, or with a link that you make them afterwards.',
    label: 'Email address',
    placeholder: 'e.g. name@example.com',
    check: (typed: string) => emailSchema.safeParse(typed).error?.issues[0]?.message,
  },
  service_account: {
    title: 'Add a service account',
    description: 'For CI and scripts. It signs in with a token, and owns what it launches.',
    label: 'Name',
    placeholder: 'e.g. ci',
    check: nameError,
  },
};

interface Values {
  key: string;
  role: Role;
}

export function AddPrincipal({ kind, taken }: { kind: Principal['kind']; taken: string[] }) {
  const { title, description, label, placeholder, check } = KINDS[kind];
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const { register, handleSubmit, reset, formState } = useForm<Values>({
    defaultValues: { key: '', role: 'developer' },
  });
  const add = useAction(({ key, role }: Values) => putPrincipal(kind, normalizeName(key), role), {
    onDone() {
      setOpen(false);
      reset();
      router.refresh();
    },
  });
  // The same request would quietly change the role of whoever has that name.
  const validate = (typed: string) =>
    taken.includes(normalizeName(typed))
      ? 'Already added. Change its role in the list.'
      : check(typed);

  return (
    <Dialog
      {...{ open, title, description }}
      onOpenChange={setOpen}
      trigger={
        <Button size="small" icon={<Plus />} className="text-ink">
          {title}
        </Button>
      }
    >
      <Form className="space-y-4" onSubmit={handleSubmit(add.run)}>
        <Field label={label} error={formState.errors.key?.message}>
          {(control) => (
            <Input {...control} placeholder={placeholder} {...register('key', { validate })} />
          )}
        </Field>
        <Field
          label="Role"
          hint="A viewer sees what is shared with them. A developer launches environments, a curator also edits blueprints, and an admin manages everything."
        >
          {(control) => <RoleSelect {...control} {...register('role')} />}
        </Field>
        <ProblemBanner error={add.error} />
        <DialogSubmit label="Add" busy={add.busy} />
      </Form>
    </Dialog>
  );
}
