import { notFound } from 'next/navigation';
import { GuardrailForm } from '@/components/guardrails/guardrail-form';
import { PageHeader } from '@/components/ui/page-header';
import { adminPageContext } from '@/lib/server/http/page';
import { coverableNames, listGuardrails } from '@/lib/server/services/guardrails/list';

export async function GuardrailEditor({ name }: { name?: string }) {
  const context = await adminPageContext();
  const [{ items }, known] = await Promise.all([listGuardrails(context), coverableNames(context)]);
  const guardrail =
    name === undefined ? undefined : (items.find((each) => each.name === name) ?? notFound());
  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title={guardrail ? `Edit ${guardrail.name}` : 'Add a guardrail'}
        back={{ href: '/guardrails', label: 'Guardrails' }}
      >
        It holds for requests from now on, and leaves alone what is running.
      </PageHeader>
      <GuardrailForm guardrail={guardrail} known={known} taken={items.map((each) => each.name)} />
    </div>
  );
}
