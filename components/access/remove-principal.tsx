import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import type { Principal } from '@/lib/contracts/principals';
import { keyOf } from './put-principal';

const CONSEQUENCES = {
  person:
    'Their sessions and tokens end at once, and signing in does not bring them back. Their environments, with their schedules, keep running under a new owner, who also becomes the contact of their service accounts.',
  service_account:
    'Its tokens end at once. Its environments, with their schedules, keep running under a new owner.',
};

export function RemovePrincipal({ principal }: { principal: Principal }) {
  const { kind, name } = principal;
  const router = useRouter();
  const [heir, setHeir] = useState('');
  const query = { handOverTo: heir.trim() || undefined };
  return (
    <ConfirmAction
      trigger={
        <Button size="small" aria-label={`Remove ${name}`}>
          Remove
        </Button>
      }
      title={`Remove ${name}?`}
      confirmLabel="Remove"
      write={() =>
        kind === 'person'
          ? api.removePerson({ params: { email: keyOf(principal) }, query })
          : api.removeServiceAccount({ params: { name }, query })
      }
      onDone={router.refresh}
      details={
        <Field label="Hand over to" hint="An address. Left empty, they go to you.">
          {(control) => (
            <Input {...control} value={heir} onChange={({ target }) => setHeir(target.value)} />
          )}
        </Field>
      }
    >
      {CONSEQUENCES[kind]}
    </ConfirmAction>
  );
}
