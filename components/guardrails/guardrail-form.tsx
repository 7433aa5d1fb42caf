'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { SaveBar } from '@/components/ui/action-bar';
import { Input, Option } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { nameError } from '@/components/ui/name-error';
import { Panel } from '@/components/ui/panel';
import {
  LIMIT_FIELDS,
  LIMIT_KEYS,
  limitText,
  typedLimits,
  type LimitKey,
} from '@/lib/client/guardrails';
import { putGuardrailSchema, type Guardrail } from '@/lib/contracts/guardrails';
import { normalizeName } from '@/lib/domain/names';
import { NamePicker } from './name-picker';

interface GuardrailFormProps {
  /** Absent when a new one is being added. */
  guardrail: Guardrail | undefined;
  known: Record<'targets' | 'teams' | 'blueprints', string[]>;
  taken: string[];
}

const COVERS = [
  { key: 'targets', label: 'Targets', whenNone: 'Every target' },
  { key: 'teams', label: 'Teams', whenNone: 'Everyone' },
  { key: 'blueprints', label: 'Blueprints', whenNone: 'Every blueprint' },
] as const;

const EFFECT_LABELS = [
  ['refuse', 'Refuse it'],
  ['approval', 'Ask for approval'],
] as const;

const forEachLimit = <Value,>(valueOf: (key: LimitKey) => Value) =>
  Object.fromEntries(LIMIT_KEYS.map((key) => [key, valueOf(key)])) as Record<LimitKey, Value>;

export function GuardrailForm({ guardrail, known, taken }: GuardrailFormProps) {
  const router = useRouter();
  const {
    targets = [],
    teams = [],
    blueprints = [],
    approvers = [],
    effect = 'refuse',
  } = guardrail ?? {};
  const [name, setName] = useState(guardrail?.name ?? '');
  const [rule, setRule] = useState({
    targets,
    teams,
    blueprints,
    approvers,
    effect,
    note: guardrail?.note ?? '',
  });
  const [texts, setTexts] = useState(() => forEachLimit((key) => limitText(guardrail, key)));
  const asks = rule.effect === 'approval';
  const isTaken = !guardrail && taken.includes(normalizeName(name));
  const issues = putGuardrailSchema.safeParse(typedLimits(texts)).error?.issues ?? [];
  const form = useCheckedForm(
    {
      ...forEachLimit((key) => issues.find(({ path }) => path[0] === key)?.message),
      name: isTaken ? 'Another guardrail has this name.' : nameError(name),
      note: undefined,
    },
    () =>
      api.putGuardrail({
        params: { name: normalizeName(name) },
        body: { ...rule, ...typedLimits(texts), approvers: asks ? rule.approvers : [] },
      }),
    { leavesPage: true, onDone: () => router.push('/guardrails') },
  );

  const limit = (key: LimitKey) => {
    const { label, example, hint } = LIMIT_FIELDS[key];
    return (
      <Field key={key} label={label} hint={hint} error={form.errorOn(key)}>
        {(control) => (
          <Input
            {...control}
            placeholder={`e.g. ${example}`}
            value={texts[key]}
            onChange={({ target }) => setTexts({ ...texts, [key]: target.value })}
          />
        )}
      </Field>
    );
  };

  return (
    <Form {...form.props} aria-label="Guardrail" className="space-y-4">
      <div className="space-y-5 card p-4">
        {!guardrail && (
          <Field
            label="Name"
            hint="Whoever it stops is told this name."
            error={form.errorOn('name')}
          >
            {(control) => (
              <Input
                {...control}
                placeholder="e.g. small-sandbox"
                value={name}
                onChange={({ target }) => setName(target.value)}
              />
            )}
          </Field>
        )}
        <div className="grid gap-4 sm:grid-cols-3">
          {COVERS.map(({ key, ...words }) => (
            <NamePicker
              key={key}
              {...words}
              known={known[key]}
              chosen={rule[key]}
              onChange={(chosen) => setRule({ ...rule, [key]: chosen })}
            />
          ))}
        </div>
      </div>
      <Panel title="What may run" aside="An empty field sets no limit">
        <div className="space-y-5 p-4">
          {(['resourceTypes', 'instanceSizes', 'requiredTags', 'trusted'] as const).map(limit)}
        </div>
      </Panel>
      <Panel title="How much of it" aside="Costs are estimates, in US dollars">
        <div className="grid gap-x-4 gap-y-5 p-4 sm:grid-cols-3">
          {(
            [
              'maxPerPerson',
              'maxPerTeam',
              'maxPerTarget',
              'maxHourlyCost',
              'maxLeaseCost',
              'monthlyBudget',
              'longestLease',
            ] as const
          ).map(limit)}
        </div>
      </Panel>
      <Panel title="When a request goes past a limit" aside="With no limit set, every request does">
        <div className="space-y-5 p-4">
          <div role="radiogroup" aria-label="Effect" className="grid gap-2 sm:grid-cols-2">
            {EFFECT_LABELS.map(([value, label]) => (
              <Option
                key={value}
                type="radio"
                name="effect"
                checked={rule.effect === value}
                onChange={() => setRule({ ...rule, effect: value })}
              >
                {label}
              </Option>
            ))}
          </div>
          {asks && (
            <NamePicker
              label="Approvers"
              whenNone="Only admins"
              hint="Members of these teams may approve, as admins may. With no limit set, every request needs a yes."
              known={known.teams}
              chosen={rule.approvers}
              onChange={(chosen) => setRule({ ...rule, approvers: chosen })}
            />
          )}
          <Field label="Note" hint="Shown to whoever it stops." error={form.errorOn('note')}>
            {(control) => (
              <Input
                {...control}
                placeholder="e.g. Ask in #platform."
                value={rule.note}
                onChange={({ target }) => setRule({ ...rule, note: target.value })}
              />
            )}
          </Field>
        </div>
      </Panel>
      <SaveBar cancelHref="/guardrails" busy={form.busy}>
        <ProblemBanner {...form.problem} />
      </SaveBar>
    </Form>
  );
}
