'use client';

import { Link as LinkIcon, UserPlus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { useTeams } from '@/components/teams/use-teams';
import { Button } from '@/components/ui/button';
import { CheckList } from '@/components/ui/check-list';
import { Input, Select } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ShownOnce } from '@/components/ui/shown-once';
import { Time } from '@/components/ui/time';
import { USUAL_INVITATION_TTL } from '@/lib/contracts/invitations';
import { emailSchema, type Role } from '@/lib/contracts/principals';
import { RoleSelect } from './role-select';

const LIFETIMES = { '1d': 'In a day', '7d': 'In 7 days', '30d': 'In 30 days' };

export function InviteDialog() {
  return (
    <Dialog
      title="Invite someone"
      description="You get a link to pass on, with which one person can join. No email is sent."
      trigger={
        <Button variant="primary" icon={<UserPlus />}>
          Invite
        </Button>
      }
    >
      <InviteForm />
    </Dialog>
  );
}

/** It is gone once the dialog closes, and the link with it. */
function InviteForm() {
  const router = useRouter();
  const allTeams = useTeams();
  const [typed, setTyped] = useState('');
  const [role, setRole] = useState<Role>('developer');
  const [teams, setTeams] = useState<string[]>([]);
  const [ttl, setTtl] = useState(USUAL_INVITATION_TTL);
  const email = typed.trim() || undefined;
  const form = useCheckedForm(
    { email: emailSchema.optional().safeParse(email).error?.issues[0]?.message },
    () => api.invite({ body: { email, role, teams, ttl } }),
    { onDone: router.refresh },
  );

  if (form.result) {
    return (
      <ShownOnce noun="link" text={form.result.url} icon={LinkIcon}>
        It works once, and expires <Time at={form.result.expiresAt} />.
      </ShownOnce>
    );
  }
  const items = allTeams.data?.map(({ name }) => ({ value: name, label: name })) ?? [];
  return (
    <Form className="space-y-4" {...form.props}>
      <Field
        label="Email address"
        hint="Left empty, whoever opens the link gives their own."
        error={form.errorOn('email')}
      >
        {(control) => (
          <Input
            {...control}
            placeholder="e.g. name@example.com"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
      </Field>
      <div className="grid grid-cols-2 gap-4">
        <Field label="Role">
          {(control) => (
            <RoleSelect
              {...control}
              value={role}
              onChange={({ target }) => setRole(target.value as Role)}
            />
          )}
        </Field>
        <Field label="Expires">
          {(control) => (
            <Select {...control} value={ttl} onChange={({ target }) => setTtl(target.value)}>
              {Object.entries(LIFETIMES).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </Select>
          )}
        </Field>
      </div>
      {items.length > 0 && (
        <Field label="Teams">
          {() => <CheckList label="Teams" items={items} chosen={teams} onChange={setTeams} />}
        </Field>
      )}
      <ProblemBanner error={allTeams.error} />
      <ProblemBanner {...form.problem} />
      <DialogSubmit label="Make the link" busy={form.busy} />
    </Form>
  );
}
