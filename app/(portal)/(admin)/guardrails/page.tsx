import { Fence, Plus } from 'lucide-react';
import type { Metadata } from 'next';
import { GuardrailRow } from '@/components/guardrails/guardrail-row';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { adminPageContext } from '@/lib/server/http/page';
import { listBudgets } from '@/lib/server/services/guardrails/budgets';
import { listGuardrails } from '@/lib/server/services/guardrails/list';

export const metadata: Metadata = { title: 'Guardrails' };

export default async function GuardrailsPage() {
  const context = await adminPageContext();
  const [{ items }, budgets] = await Promise.all([listGuardrails(context), listBudgets(context)]);
  return (
    <>
      <PageHeader
        title="Guardrails"
        actions={
          <ButtonLink href="/guardrails/new" variant="primary" icon={<Plus />}>
            Add a guardrail
          </ButtonLink>
        }
      >
        Every launch, update and extension must pass all that cover it, an admin’s too.
      </PageHeader>
      {items.length === 0 ? (
        <EmptyState icon={Fence} title="No guardrails yet">
          Limit sizes, types, leases, counts or spend for a target or a team. What goes past a limit
          is refused, or waits for someone’s yes.
        </EmptyState>
      ) : (
        <ul aria-label="Guardrails" className="divide-y card">
          {items.map((guardrail) => (
            <GuardrailRow
              key={guardrail.name}
              guardrail={guardrail}
              budgets={budgets.items.filter((each) => each.guardrail === guardrail.name)}
            />
          ))}
        </ul>
      )}
    </>
  );
}
