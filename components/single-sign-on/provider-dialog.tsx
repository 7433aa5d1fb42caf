'use client';

import { Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { FormProvider, useForm } from 'react-hook-form';
import { api } from '@/components/api/client';
import { namesOneOf, showOnFields } from '@/components/api/field-errors';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Button } from '@/components/ui/button';
import { Switch } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Form } from '@/components/ui/form';
import type { Provider } from '@/lib/contracts/sign-in';
import { normalizeName } from '@/lib/domain/names';
import { ConnectionFields } from './connection-fields';
import { MappingFields } from './mapping-fields';
import { requestOf, valuesOf, type ProviderValues } from './provider-values';
import { ClaimFields, RuleFields } from './rule-fields';

const FIELDS = [
  'name',
  'url',
  'label',
  'clientId',
  'clientSecret',
  'organizations',
  'domains',
  'groups',
  'groupsClaim',
  'scopes',
] as const;

export interface Setting {
  publicUrl: string;
  teams: string[];
  /** The names of the providers that there are. */
  taken: string[];
}

/** Without a provider, it adds one. */
export function ProviderDialog(props: Setting & { provider?: Provider }) {
  const { provider } = props;
  return (
    <Dialog
      wide
      trigger={
        provider ? (
          <Button size="small">Edit</Button>
        ) : (
          <Button variant="primary" icon={<Plus />}>
            Add a provider
          </Button>
        )
      }
      title={provider ? `Edit ${provider.name}` : 'Add a provider'}
      description="Its client secret is stored encrypted, and never shown again."
    >
      {(close) => <ProviderForm {...props} onClose={close} />}
    </Dialog>
  );
}

function ProviderForm({
  provider,
  publicUrl,
  teams,
  taken,
  onClose,
}: Setting & { provider?: Provider; onClose: () => void }) {
  const router = useRouter();
  const form = useForm({ defaultValues: valuesOf(provider) });
  const save = useAction(
    (values: ProviderValues) =>
      api.putProvider({ params: { name: normalizeName(values.name) }, body: requestOf(values) }),
    {
      onDone() {
        router.refresh();
        onClose();
      },
      // A field needs no message to name it.
      onRefused: (findings) =>
        showOnFields(
          findings.map((each) => ({ ...each, message: each.message.replace(/^[\w.]+: /, '') })),
          FIELDS,
          form.setError,
        ),
    },
  );
  return (
    <FormProvider {...form}>
      <Form aria-label="Provider" className="space-y-4" onSubmit={form.handleSubmit(save.run)}>
        <ConnectionFields isNew={!provider} {...{ publicUrl, taken }} />
        <RuleFields />
        <MappingFields teams={teams} />
        <ClaimFields />
        <label className="flex items-center gap-2 border-t pt-4">
          <Switch {...form.register('enabled')} />
          Offer it on the sign-in page
        </label>
        <ProblemBanner error={save.error} isShown={namesOneOf(FIELDS)} />
        <DialogSubmit label="Save" busy={save.busy} />
      </Form>
    </FormProvider>
  );
}
