import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { Banner } from '@/components/ui/banner';
import { CheckList } from '@/components/ui/check-list';
import { Input, Option, Select } from '@/components/ui/controls';
import { DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import type { OfferedAction } from '@/lib/contracts/actions';
import type { EnvironmentDetail } from '@/lib/contracts/environments';

interface ActionFormProps {
  environmentId: string;
  actions: [OfferedAction, ...OfferedAction[]];
  onDone: (environment: EnvironmentDetail) => void;
}

export function ActionForm({ environmentId: ref, actions, onDone }: ActionFormProps) {
  const [name, setName] = useState<string>();
  const action = actions.find((each) => each.name === name) ?? actions[0];
  const [byTag, setByTag] = useState(false);
  const [ticked, setTicked] = useState<string[]>();
  const [tag, setTag] = useState('');
  const [group, setGroup] = useState('');

  const unasked = action.instances.length === 1 ? action.instances : [];
  const instances = (ticked ?? unasked).filter((each) => action.instances.includes(each));
  const [, key = '', value = ''] = /^([^=]+)=(.*)$/.exec(tag.trim()) ?? [];
  const form = useCheckedForm(
    {
      instances: !byTag && instances.length === 0 && 'Choose at least one instance.',
      tags: byTag && !key && 'Give a key and a value, such as Role=worker.',
      securityGroup: action.securityGroups !== null && !group.trim() && 'Say which group.',
    },
    () =>
      api.runAction({
        params: { ref },
        body: {
          action: action.name,
          ...(byTag ? { tags: { [key.trim()]: value.trim() } } : { instances }),
          securityGroup: action.securityGroups ? group : undefined,
        },
      }),
    { onDone },
  );

  return (
    <Form {...form.props} aria-label="Action" className="space-y-4">
      <Field label="Action">
        {(control) => (
          <Select {...control} value={action.name} onChange={({ target }) => setName(target.value)}>
            {actions.map((each) => (
              <option key={each.name} value={each.name}>
                {each.label}
              </option>
            ))}
          </Select>
        )}
      </Field>
      {action.securityGroups && (
        <GroupField
          groups={action.securityGroups}
          value={group}
          error={form.errorOn('securityGroup')}
          onChange={setGroup}
        />
      )}
      <div role="radiogroup" aria-label="Choose instances" className="grid grid-cols-2 gap-2">
        <Option type="radio" name="by" checked={!byTag} onChange={() => setByTag(false)}>
          By name
        </Option>
        <Option type="radio" name="by" checked={byTag} onChange={() => setByTag(true)}>
          By tag
        </Option>
      </div>
      {byTag ? (
        <Field
          label="Tag"
          hint="It runs on each instance that has it."
          error={form.errorOn('tags')}
        >
          {(control) => (
            <Input
              {...control}
              placeholder="Key=value"
              value={tag}
              onChange={({ target }) => setTag(target.value)}
            />
          )}
        </Field>
      ) : (
        <Field label="Instances" error={form.errorOn('instances')}>
          {(control) => (
            <CheckList
              withAll
              label="Instances"
              invalid={control['aria-invalid']}
              items={action.instances.map((each) => ({ value: each, label: each }))}
              chosen={instances}
              onChange={setTicked}
            />
          )}
        </Field>
      )}
      {action.warning && (
        <Banner tone="warning" title={<span className="font-normal">{action.warning}</span>} />
      )}
      <ProblemBanner {...form.problem} />
      <DialogSubmit label="Run" busy={form.busy} />
    </Form>
  );
}

interface GroupFieldProps {
  groups: NonNullable<OfferedAction['securityGroups']>;
  value: string;
  error: string | undefined;
  onChange: (value: string) => void;
}

function GroupField({ groups, value, error, onChange }: GroupFieldProps) {
  const [wantsToType, setWantsToType] = useState(false);
  const isTyped = wantsToType || groups.length === 0;
  return (
    <Field
      label="Security group"
      error={error}
      hint={isTyped && "Only an admin can give one that is not the environment's own."}
      aside={
        groups.length > 0 && (
          <button
            type="button"
            className="ml-auto link text-xs"
            onClick={() => {
              setWantsToType(!isTyped);
              onChange('');
            }}
          >
            {isTyped ? 'Choose from the list' : 'Type an id'}
          </button>
        )
      }
    >
      {(control) =>
        isTyped ? (
          <Input
            {...control}
            placeholder="e.g. sg-0123456789abcdef0"
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
        ) : (
          <Select {...control} value={value} onChange={({ target }) => onChange(target.value)}>
            <option value="" disabled>
              Choose…
            </option>
            {groups.map(({ id, name }) => (
              <option key={`${name} ${id}`} value={id}>
                {name} ({id})
              </option>
            ))}
          </Select>
        )
      }
    </Field>
  );
}
