import { useRouter } from 'next/navigation';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { Button } from '@/components/ui/button';
import type { Principal } from '@/lib/contracts/principals';
import { keyOf } from './put-principal';

export function ConfirmAddress({ person }: { person: Principal }) {
  const router = useRouter();
  const email = keyOf(person);
  return (
    <ConfirmAction
      trigger={
        <Button size="small" aria-label={`Confirm address ${email}`}>
          Confirm address
        </Button>
      }
      title={`Is ${email} really theirs?`}
      confirmLabel="Confirm"
      variant="primary"
      write={() =>
        api.putPerson({ params: { email }, body: { role: person.role, addressConfirmed: true } })
      }
      onDone={router.refresh}
    >
      They typed it in to accept an invitation. Once it is confirmed, whoever signs in with it
      through a provider gets this account, and the account gets their role and teams.
    </ConfirmAction>
  );
}

export function Unlink({ person }: { person: Principal }) {
  const router = useRouter();
  return (
    <ConfirmAction
      trigger={
        <Button size="small" aria-label={`Unlink ${person.name}`}>
          Unlink
        </Button>
      }
      title={`Unlink ${person.name} from ${person.identities.join(' and ')}?`}
      confirmLabel="Unlink"
      write={() => api.unlinkIdentities({ params: { email: keyOf(person) } })}
      onDone={router.refresh}
    >
      Do this when their account there has been replaced. The next one to sign in with the verified
      address {keyOf(person)} is linked instead. To end their access, remove them.
    </ConfirmAction>
  );
}
