import { useFormContext, useWatch } from 'react-hook-form';
import { Select } from '@/components/ui/controls';
import { CopyBlock } from '@/components/ui/copy';
import { Field } from '@/components/ui/field';
import { nameError } from '@/components/ui/name-error';
import { isValidName, normalizeName } from '@/lib/domain/names';
import { redirectUriOf } from '@/lib/domain/sign-in/paths';
import type { ProviderValues } from './provider-values';
import { TextField } from './text-field';

interface ConnectionFieldsProps {
  isNew: boolean;
  publicUrl: string;
  taken: string[];
}

export function ConnectionFields({ isNew, publicUrl, taken }: ConnectionFieldsProps) {
  const { register, control: form } = useFormContext<ProviderValues>();
  const [kind, typedName] = useWatch({ control: form, name: ['kind', 'name'] });
  const name = normalizeName(typedName);
  const isOidc = kind === 'oidc';
  return (
    <>
      {isNew && (
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Kind">
            {(control) => (
              <Select {...control} {...register('kind')}>
                <option value="oidc">OpenID Connect (Okta, Entra ID, Google…)</option>
                <option value="github">GitHub</option>
              </Select>
            )}
          </Field>
          <TextField
            name="name"
            label="Name"
            placeholder={isOidc ? 'e.g. okta' : 'e.g. github'}
            validate={(typed) =>
              taken.includes(normalizeName(typed))
                ? 'Another provider has this name.'
                : nameError(typed)
            }
          />
        </div>
      )}
      <div className="space-y-1.5">
        <p className="font-medium">{isOidc ? 'Redirect URI' : 'Authorization callback URL'}</p>
        {isValidName(name) ? (
          <CopyBlock text={redirectUriOf(publicUrl, name)} what="the redirect URI" />
        ) : (
          <p className="rounded-md border border-dashed px-3 py-2 text-dense text-muted">
            It follows from the name.
          </p>
        )}
        <p className="text-dense text-muted">
          {isOidc
            ? 'Register a web application with it at the provider'
            : "Register an OAuth app with it in your organisation's settings"}
          , and copy the rest from there.
        </p>
      </div>
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          name="url"
          label={isOidc ? 'Issuer' : 'GitHub Enterprise address'}
          placeholder={isOidc ? 'e.g. https://example.okta.com' : 'Empty for github.com'}
        />
        <TextField
          name="label"
          label="Label on its button"
          placeholder={isOidc ? 'e.g. Okta' : 'GitHub'}
        />
        <TextField name="clientId" label="Client ID" />
        <TextField
          name="clientSecret"
          label="Client secret"
          type="password"
          autoComplete="new-password"
          placeholder={isNew ? undefined : 'Unchanged'}
        />
      </div>
    </>
  );
}
