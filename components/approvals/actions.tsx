import { Check, X } from 'lucide-react';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { ActionBar } from '@/components/ui/action-bar';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import type { Approval } from '@/lib/contracts/approvals';
import { REQUEST_NOUNS } from '@/lib/domain/guardrails/approval';

interface Acting {
  approval: Approval;
  onDone: () => void;
}

export function Decide({ approval: { id }, onDone }: Acting) {
  const [comment, setComment] = useState('');
  const request = { params: { id }, body: { comment } };
  const approve = useAction(() => api.approve(request), { onDone, onRefused: onDone });
  const reject = useAction(() => api.reject(request), { onDone, onRefused: onDone });
  return (
    <ActionBar>
      <ProblemBanner error={reject.error ?? approve.error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Input
          aria-label="Comment"
          placeholder="A comment for whoever asked (optional)"
          className="flex-1 basis-64"
          maxLength={1000}
          value={comment}
          onChange={({ target }) => setComment(target.value)}
        />
        <Button icon={<X />} busy={reject.busy} onClick={() => reject.run()}>
          Reject
        </Button>
        <Button
          variant="primary"
          icon={<Check />}
          busy={approve.busy}
          onClick={() => approve.run()}
        >
          Approve
        </Button>
      </div>
    </ActionBar>
  );
}

export function Withdraw({ approval, onDone, size }: Acting & { size?: 'small' }) {
  const { id, kind, environment } = approval;
  return (
    <ConfirmAction
      trigger={<Button size={size}>Withdraw</Button>}
      title={`Withdraw the ${REQUEST_NOUNS[kind]} of ${environment.name}?`}
      confirmLabel="Withdraw"
      cancelLabel="Keep waiting"
      write={() => api.withdraw({ params: { id } })}
      onDone={onDone}
    >
      Nothing is carried out. If you ask again, it needs a new yes.
    </ConfirmAction>
  );
}
