'use client';

import { KeyRound } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { Button } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ShownOnce } from '@/components/ui/shown-once';
import { USUAL_TOKEN_TTL } from '@/lib/contracts/tokens';
import {
  canCurate,
  canLaunch,
  SCOPE_DESCRIPTIONS,
  TOKEN_SCOPES,
  type Role,
  type TokenScope,
} from '@/lib/domain/roles';

const LIFETIMES = {
  '7d': 'In 7 days',
  '30d': 'In 30 days',
  '90d': 'In 90 days',
  '365d': 'In a year',
};

interface MakeTokenProps {
  /** The role of whoever is to own it. */
  role: Role;
  /** Without it, the token is the reader's own. */
  serviceAccount?: string;
}

export function MakeToken(props: MakeTokenProps) {
  const { serviceAccount } = props;
  return (
    <Dialog
      title={serviceAccount ? `Make a token for ${serviceAccount}` : 'Make a token'}
      description={`Whoever has it acts as ${serviceAccount ?? 'you'}, within its scope.`}
      trigger={
        <Button
          variant={serviceAccount ? 'secondary' : 'primary'}
          size={serviceAccount ? 'small' : 'medium'}
          icon={<KeyRound />}
        >
          Make a token
        </Button>
      }
    >
      <TokenForm {...props} />
    </Dialog>
  );
}

/** It is gone once the dialog closes, and the token with it. */
function TokenForm({ role, serviceAccount }: MakeTokenProps) {
  const router = useRouter();
  const scopes = TOKEN_SCOPES.filter((each) =>
    each === 'blueprints' ? canCurate(role) : each !== 'environments' || canLaunch(role),
  );
  const [name, setName] = useState('');
  const [scope, setScope] = useState<TokenScope>(canLaunch(role) ? 'environments' : 'read');
  const [ttl, setTtl] = useState(USUAL_TOKEN_TTL);
  const form = useCheckedForm(
    { name: !name.trim() && 'Say what it is for.' },
    () => api.issueToken({ body: { name, scope, ttl, serviceAccount } }),
    { onDone: router.refresh },
  );

  if (form.result) {
    return (
      <ShownOnce noun="token" text={form.result.token} icon={KeyRound}>
        The command line reads it from <code className="text-dense">STACKLEASE_TOKEN</code>.
      </ShownOnce>
    );
  }
  return (
    <Form className="space-y-4" {...form.props}>
      <Field label="What it is for" error={form.errorOn('name')}>
        {(control) => (
          <Input
            {...control}
            placeholder="e.g. Nightly tests"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        )}
      </Field>
      <Field label="Scope" hint={SCOPE_DESCRIPTIONS[scope]}>
        {(control) => (
          <Select
            {...control}
            value={scope}
            onChange={({ target }) => setScope(target.value as TokenScope)}
          >
            {scopes.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </Select>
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
            {(serviceAccount || role === 'admin') && <option value="never">Never</option>}
          </Select>
        )}
      </Field>
      <ProblemBanner {...form.problem} />
      <DialogSubmit label="Make it" busy={form.busy} />
    </Form>
  );
}
