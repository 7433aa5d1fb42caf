import { Plus, X } from 'lucide-react';
import { useFieldArray, useFormContext } from 'react-hook-form';
import { ROLE_LABELS } from '@/components/access/role-select';
import { Button } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { ROLES, type Role } from '@/lib/domain/roles';
import type { ProviderValues } from './provider-values';
import { Section } from './text-field';

const roleOption = (role: Role) => (
  <option key={role} value={role}>
    {ROLE_LABELS[role]}
  </option>
);

export function MappingFields({ teams }: { teams: string[] }) {
  const { register, control: form } = useFormContext<ProviderValues>();
  const { fields, append, remove } = useFieldArray({ control: form, name: 'mappings' });
  return (
    <Section
      title="What groups give"
      hint="Applied at each sign-in. The highest role counts, and what an admin gave by hand is never taken away."
    >
      {fields.map(({ id }, index) => (
        <div
          key={id}
          className="grid grid-cols-[1fr_1fr_auto] items-center gap-2 sm:grid-cols-[2fr_1fr_1fr_auto]"
        >
          <Input
            aria-label={`Group ${index + 1}`}
            placeholder="Group"
            className="max-sm:col-span-3"
            {...register(`mappings.${index}.group`)}
          />
          <Select aria-label={`Role of group ${index + 1}`} {...register(`mappings.${index}.role`)}>
            <option value="">No role</option>
            {ROLES.map(roleOption)}
          </Select>
          <Select aria-label={`Team of group ${index + 1}`} {...register(`mappings.${index}.team`)}>
            <option value="">No team</option>
            {teams.map((team) => (
              <option key={team}>{team}</option>
            ))}
          </Select>
          <Button
            size="icon"
            variant="quiet"
            icon={<X />}
            aria-label={`Remove group ${index + 1}`}
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <Button
        size="small"
        icon={<Plus />}
        onClick={() => append({ group: '', role: '', team: '' })}
      >
        Map a group
      </Button>
      <Field label="Default role" hint="For those who join by a rule, and whom no group gives one.">
        {(control) => (
          <Select {...control} className="w-40" {...register('defaultRole')}>
            {ROLES.filter((role) => role !== 'admin').map(roleOption)}
          </Select>
        )}
      </Field>
    </Section>
  );
}
