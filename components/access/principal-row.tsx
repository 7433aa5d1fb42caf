'use client';

import { Link as LinkIcon } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { MakeToken } from '@/components/tokens/make-token';
import { Badge } from '@/components/ui/badge';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { CopyBlock } from '@/components/ui/copy';
import { Time } from '@/components/ui/time';
import { useHydrated } from '@/components/ui/use-hydrated';
import type { Principal, Role } from '@/lib/contracts/principals';
import { counted } from '@/lib/domain/words';
import { ConfirmAddress, Unlink } from './identity-actions';
import { keyOf, putPrincipal } from './put-principal';
import { RemovePrincipal } from './remove-principal';
import { RoleSelect } from './role-select';

interface PersonRowProps {
  person: Principal;
  isSelf: boolean;
  isFirstAdmin: boolean;
}

export function PersonRow({ person, isSelf, isFirstAdmin }: PersonRowProps) {
  const link = useAction(() => api.createSignInLink({ params: { email: keyOf(person) } }));
  return (
    <Row
      principal={person}
      isSelf={isSelf}
      isFixed={isSelf || isFirstAdmin}
      detail={person.email !== person.name && person.email}
      actions={
        <>
          {!person.addressConfirmed && <ConfirmAddress person={person} />}
          {person.identities.length > 0 && <Unlink person={person} />}
          <Button size="small" icon={<LinkIcon />} busy={link.busy} onClick={() => link.run()}>
            Make a sign-in link
          </Button>
          {!isSelf && !isFirstAdmin && <RemovePrincipal principal={person} />}
        </>
      }
    >
      <ProblemBanner error={link.error} />
      {link.result && (
        <Banner
          tone="accent"
          icon={LinkIcon}
          title={`Whoever opens this link signs in as ${person.name}`}
        >
          <CopyBlock text={link.result.url} what="the link" />
          <p className="text-muted">
            It works once, and expires <Time at={link.result.expiresAt} />.
          </p>
        </Banner>
      )}
    </Row>
  );
}

export function ServiceAccountRow({ account }: { account: Principal }) {
  const router = useRouter();
  const { name, tokenCount, contact } = account;
  const params = { name };

  return (
    <Row
      principal={account}
      detail={counted(tokenCount, 'token') + (contact ? ` · contact ${contact}` : '')}
      actions={
        <>
          <MakeToken role={account.role} serviceAccount={name} />
          {tokenCount > 0 && (
            <ConfirmAction
              trigger={<Button size="small">Revoke tokens</Button>}
              title={`Revoke the tokens of ${name}?`}
              confirmLabel="Revoke"
              write={() => api.revokeTokens({ params })}
              onDone={router.refresh}
            >
              Whatever uses them is refused from now on. Its environments keep running.
            </ConfirmAction>
          )}
          <RemovePrincipal principal={account} />
        </>
      }
    />
  );
}

interface RowProps {
  principal: Principal;
  isSelf?: boolean;
  /** Whether its role cannot be changed here. */
  isFixed?: boolean;
  detail: string | false | null;
  actions: ReactNode;
  children?: ReactNode;
}

function Row({ principal, isSelf, isFixed, detail, actions, children }: RowProps) {
  const { kind, name, contact, teams, identities, roleFrom, addressConfirmed } = principal;
  const hydrated = useHydrated();
  const [role, setRole] = useState(principal.role);
  const change = useAction((next: Role) => putPrincipal(kind, keyOf(principal), next, contact), {
    onDone: (saved) => setRole(saved.role),
  });
  return (
    <li className="space-y-3 px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-0 flex-1 basis-full wrap-anywhere sm:basis-48">
          <p className="font-medium">
            <span className="mr-1">{name}</span> {isSelf && <Badge>You</Badge>}
            {!addressConfirmed && <Badge>Unconfirmed address</Badge>}
          </p>
          <p className="text-dense text-muted">
            {[
              detail,
              teams.length > 0 && `in ${teams.join(', ')}`,
              identities.length > 0 && `signs in with ${identities.join(', ')}`,
              roleFrom && role === principal.role && `role from ${roleFrom}`,
            ]
              .filter(Boolean)
              .join(' · ')}
          </p>
        </div>
        {actions}
        <RoleSelect
          aria-label={`Role of ${name}`}
          className={isFixed ? 'w-32 opacity-60' : 'w-32'}
          disabled={!hydrated || isFixed}
          value={role}
          onChange={(event) => change.run(event.target.value as Role)}
        />
      </div>
      <ProblemBanner error={change.error} />
      {children}
    </li>
  );
}
