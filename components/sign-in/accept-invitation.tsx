'use client';

import { useState } from 'react';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { createSignInApi } from '@/lib/client/sign-in';
import { emailSchema } from '@/lib/contracts/principals';

interface AcceptInvitationProps {
  token: string;
  /** The address that it is bound to. */
  bound: string | null;
  isOnlyWay: boolean;
}

export function AcceptInvitation({ token, bound, isOnlyWay }: AcceptInvitationProps) {
  const [email, setEmail] = useState(bound ?? '');
  const [name, setName] = useState('');
  const form = useCheckedForm(
    { email: emailSchema.safeParse(email).error?.issues[0]?.message, name: false },
    () => createSignInApi().acceptInvitation({ token, email, name }),
    { leavesPage: true, onDone: () => window.location.replace('/') },
  );
  return (
    <Form className="space-y-4" {...form.props}>
      <Field label="Email address" error={form.errorOn('email')}>
        {(control) => (
          <Input
            {...control}
            type="email"
            autoComplete="email"
            readOnly={bound !== null}
            value={email}
            onChange={({ target }) => setEmail(target.value)}
          />
        )}
      </Field>
      <Field label="Your name" error={form.errorOn('name')}>
        {(control) => (
          <Input
            {...control}
            autoComplete="name"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        )}
      </Field>
      <ProblemBanner {...form.problem} />
      <Button
        type="submit"
        variant={isOnlyWay ? 'primary' : 'secondary'}
        className="w-full"
        busy={form.busy}
      >
        Join
      </Button>
    </Form>
  );
}
