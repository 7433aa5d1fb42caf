'use client';

import { useRouter } from 'next/navigation';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { Badge } from '@/components/ui/badge';
import { Button, ButtonLink } from '@/components/ui/button';
import type { Budget } from '@/lib/contracts/budgets';
import type { Guardrail } from '@/lib/contracts/guardrails';
import { consequenceOf, coverageOf, listed } from '@/lib/domain/guardrails/rule';
import { BudgetMeters } from './budget-meter';

export function GuardrailRow({ guardrail, budgets }: { guardrail: Guardrail; budgets: Budget[] }) {
  const { name, effect, allows, trusted, note } = guardrail;
  const router = useRouter();
  return (
    <li className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-72 space-y-1 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          {name} <Badge>{effect === 'refuse' ? 'Refuses' : 'Asks for approval'}</Badge>
        </p>
        <p className="text-dense text-muted">{coverageOf(guardrail)}</p>
        <ul className="list-disc pl-5 text-dense marker:text-muted empty:hidden">
          {allows.map((phrase) => (
            <li key={phrase}>Allows {phrase}</li>
          ))}
          {trusted && <li>Trusts {listed(trusted)} unseen</li>}
        </ul>
        <p className="text-dense text-muted">
          {consequenceOf(guardrail)} {note && `“${note}”`}
        </p>
      </div>
      <div className="flex gap-2">
        <ButtonLink size="small" href={`/guardrails/${name}/edit`} aria-label={`Edit ${name}`}>
          Edit
        </ButtonLink>
        <ConfirmAction
          trigger={
            <Button size="small" aria-label={`Remove ${name}`}>
              Remove
            </Button>
          }
          title={`Remove ${name}?`}
          confirmLabel="Remove"
          write={() => api.removeGuardrail({ params: { name } })}
          onDone={router.refresh}
        >
          New requests are no longer held to it. Those that wait for a yes go on waiting.
        </ConfirmAction>
      </div>
      {budgets.length > 0 && (
        <div className="basis-full py-1">
          <BudgetMeters budgets={budgets} />
        </div>
      )}
    </li>
  );
}
