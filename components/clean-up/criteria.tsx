import { Input, Select, Switch } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { CLEAN_UP_ACTIONS, type CleanUpAction } from '@/lib/contracts/clean-up';
import type { Finding } from '@/lib/domain/finding';

const LISTS = { owner: 'Owner', blueprint: 'Blueprint', tag: 'Tag', target: 'Target' };
type Listed = keyof typeof LISTS;
export type Choices = Record<Listed, string[]>;

export const CRITERIA = [
  'owner',
  'blueprint',
  'tag',
  'target',
  'olderThan',
  'overdue',
  'action',
  'ttl',
] as const;
type Values = Partial<Record<(typeof CRITERIA)[number], string>>;

export const ACTION_WORDS: Record<
  CleanUpAction,
  { verb: string; done: string; consequence: string }
> = {
  extend: {
    verb: 'Extend',
    done: 'Extended',
    consequence: 'Each gets the new lease, counted from now.',
  },
  sleep: {
    verb: 'Put to sleep',
    done: 'Going to sleep',
    consequence:
      'Their instances and databases stop. The instances of Auto Scaling groups are terminated, and lose their disks.',
  },
  tear_down: {
    verb: 'Tear down',
    done: 'Being torn down',
    consequence:
      'Their resources are deleted with their data, except those that their templates retain. This cannot be undone.',
  },
};

interface CriteriaProps {
  values: Values;
  choices: Choices;
  findings: Finding[];
  onChange: (changes: Values) => void;
}

export function Criteria({ values, choices, findings, onChange }: CriteriaProps) {
  const bound = (name: keyof Values) => ({
    value: values[name] ?? '',
    onChange: ({ target }: { target: { value: string } }) => onChange({ [name]: target.value }),
  });
  const errorOf = (name: string) =>
    findings.find(({ field }) => field === name)?.message.replace(`${name}: `, '');
  const lists = (Object.keys(LISTS) as Listed[]).filter((name) => choices[name].length > 0);

  return (
    <Form aria-label="Criteria" className="divide-y card">
      <div className="grid grid-cols-2 gap-4 p-4 md:grid-cols-5">
        {lists.map((name) => (
          <Field key={name} label={LISTS[name]}>
            {(control) => (
              <Select {...control} {...bound(name)}>
                <option value="">Any</option>
                {[...new Set([...choices[name], values[name] ?? ''])]
                  .filter(Boolean)
                  .map((choice) => (
                    <option key={choice}>{choice}</option>
                  ))}
              </Select>
            )}
          </Field>
        ))}
        <Field label="Older than" error={errorOf('olderThan')}>
          {(control) => <Input {...control} placeholder="e.g. 7d" {...bound('olderThan')} />}
        </Field>
        <label className="col-span-full flex items-center gap-2 justify-self-start">
          <Switch
            checked={Boolean(values.overdue)}
            onChange={({ target }) => onChange({ overdue: target.checked ? 'true' : undefined })}
          />
          Only overdue ones
        </label>
      </div>
      <div className="grid grid-cols-2 gap-4 p-4 md:grid-cols-5">
        <Field label="Action">
          {(control) => (
            <Select {...control} {...bound('action')}>
              {CLEAN_UP_ACTIONS.map((action) => (
                <option key={action} value={action}>
                  {ACTION_WORDS[action].verb}
                </option>
              ))}
            </Select>
          )}
        </Field>
        {values.action === 'extend' && (
          <Field label="New lease" error={errorOf('ttl')}>
            {(control) => <Input {...control} {...bound('ttl')} />}
          </Field>
        )}
      </div>
    </Form>
  );
}
