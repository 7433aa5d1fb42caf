'use client';

import { Ban, CircleCheck, Clock, Mail } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { Button } from '@/components/ui/button';
import { Status, type StatusLook } from '@/components/ui/status';
import { Time } from '@/components/ui/time';
import type { Invitation } from '@/lib/contracts/invitations';
import { ROLE_LABELS } from './role-select';

const LOOKS: Record<Invitation['status'], StatusLook> = {
  open: { label: 'Unused', icon: Mail, tone: 'neutral' },
  accepted: { label: 'Accepted', icon: CircleCheck, tone: 'success' },
  revoked: { label: 'Revoked', icon: Ban, tone: 'neutral' },
  expired: { label: 'Expired', icon: Clock, tone: 'neutral' },
};

export function InvitationRow({ invitation }: { invitation: Invitation }) {
  const { id, email, acceptedBy, role, teams, status, inviter, createdAt, expiresAt } = invitation;
  const router = useRouter();
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-40 wrap-anywhere">
        <p className="font-medium">{acceptedBy ?? email ?? 'Whoever has the link'}</p>
        <p className="text-dense text-muted">
          {ROLE_LABELS[role]}
          {teams.length > 0 && ` in ${teams.join(', ')}`} · invited by {inviter.name}{' '}
          <Time at={createdAt} />
          {status === 'open' && (
            <>
              {' '}
              · expires <Time at={expiresAt} />
            </>
          )}
        </p>
      </div>
      <Status look={LOOKS[status]} />
      {status === 'open' && (
        <ConfirmAction
          trigger={<Button size="small">Revoke</Button>}
          title="Revoke this invitation?"
          confirmLabel="Revoke"
          write={() => api.revokeInvitation({ params: { id } })}
          onDone={router.refresh}
        >
          Its link stops working at once.
        </ConfirmAction>
      )}
    </li>
  );
}
