import { useFormContext, useFormState, useWatch } from 'react-hook-form';
import { Switch, Textarea } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import type { ProviderValues } from './provider-values';
import { Section, TextField } from './text-field';

export function RuleFields() {
  const { register, control: form } = useFormContext<ProviderValues>();
  const { errors } = useFormState({ control: form });
  const isOidc = useWatch({ control: form, name: 'kind' }) === 'oidc';
  return (
    <Section
      title="Who may join"
      hint="Whoever meets any one of these. With none, only people who were added or invited can sign in."
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <div className="space-y-4">
          {!isOidc && (
            <TextField name="organizations" label="Organisations" placeholder="e.g. acme" />
          )}
          <TextField
            name="domains"
            label="Domains"
            placeholder="e.g. example.com"
            hint="Of a verified address. Name each subdomain."
          />
        </div>
        <Field
          label={isOidc ? 'Groups' : 'GitHub teams'}
          hint={
            isOidc
              ? 'One on each line. Entra ID gives their object IDs.'
              : 'One on each line, as ORG/TEAM.'
          }
          error={errors.groups?.message}
        >
          {(control) => <Textarea {...control} rows={2} {...register('groups')} />}
        </Field>
      </div>
    </Section>
  );
}

export function ClaimFields() {
  const { register, control: form } = useFormContext<ProviderValues>();
  if (useWatch({ control: form, name: 'kind' }) !== 'oidc') return null;
  return (
    <Section title="Claims" hint="Most providers need none of these.">
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField name="groupsClaim" label="Groups claim" placeholder="groups" />
        <TextField
          name="scopes"
          label="More scopes"
          placeholder="Besides openid, email and profile"
        />
      </div>
      <label className="flex items-start gap-2">
        <Switch {...register('trustAddresses')} />
        <span>
          Trust addresses that it does not mark as verified
          <span className="block text-dense text-muted">
            Only if nobody but your admins can set an address there, since an address opens its
            person’s account.
          </span>
        </span>
      </label>
    </Section>
  );
}
