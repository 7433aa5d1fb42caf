'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { findingsOf } from '@/components/api/use-action';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { useEstimate } from '@/components/cost/use-estimate';
import { InputGroups } from '@/components/launch/input-groups';
import { PresetPicker } from '@/components/launch/preset-picker';
import { TargetPicker } from '@/components/launch/target-picker';
import { SaveBar } from '@/components/ui/action-bar';
import { SimulatedBadge } from '@/components/ui/badge';
import { Input } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { nameError } from '@/components/ui/name-error';
import type { Pool } from '@/lib/contracts/pools';
import { LOCAL_TARGET, type Target } from '@/lib/contracts/targets';
import { normalizeName } from '@/lib/domain/names';
import { MAX_POOL_SIZE } from '@/lib/domain/pools/plan';
import { idleCostOf, twinWarning } from '@/lib/domain/pools/wording';
import { HoursFields } from './hours-fields';
import { usePoolInputs, type Chosen } from './use-pool-inputs';

interface PoolFormProps {
  /** Absent when a new one is being added. */
  pool: Pool | undefined;
  chosen: Chosen;
  targets: Target[];
  others: Pool[];
}

export function PoolForm({ pool, chosen, targets, others }: PoolFormProps) {
  const router = useRouter();
  const [typed, setTyped] = useState({
    name: pool?.name ?? chosen.slug,
    size: String(pool?.size ?? 2),
    maxAge: pool?.maxAge ?? '1d',
  });
  const [targetName, setTarget] = useState(pool?.target ?? LOCAL_TARGET);
  const [hours, setHours] = useState(pool?.hours ?? null);
  const target = (targets.find(({ name }) => name === targetName) ?? targets[0]) as Target;
  const inputs = usePoolInputs(chosen, target, pool);
  const name = normalizeName(typed.name);
  const size = /^\s*\d+\s*$/.test(typed.size) ? Number(typed.size) : undefined;
  const { estimate } = useEstimate(chosen.slug, { ...inputs.request, target: target.name });
  const form = useCheckedForm(
    {
      name: others.some((other) => other.name === name)
        ? 'Another pool has this name.'
        : nameError(typed.name),
      size: size === undefined && `Give a whole number from 0 to ${MAX_POOL_SIZE}.`,
      maxAge: undefined,
      hours: undefined,
    },
    () =>
      api.putPool({
        params: { name },
        body: {
          ...inputs.request,
          blueprint: chosen.slug,
          target: target.name,
          size: Number(typed.size),
          maxAge: typed.maxAge,
          hours,
        },
      }),
    { leavesPage: true, onDone: () => router.push(`/pools/${name}`) },
  );
  const twins = others.filter(inputs.isKeptBy).map((twin) => twin.name);
  const findings = findingsOf(form.problem.error);
  const text = (key: keyof typeof typed, label: string, hint?: string) => (
    <Field label={label} hint={hint} error={form.errorOn(key)}>
      {(control) => (
        <Input
          {...control}
          readOnly={key === 'name' && pool !== undefined}
          value={typed[key]}
          onChange={(event) => setTyped({ ...typed, [key]: event.target.value })}
        />
      )}
    </Field>
  );

  return (
    <Form {...form.props} aria-label="Pool" className="space-y-4">
      <div className="space-y-5 card p-4">
        <div className="grid gap-4 sm:grid-cols-3">
          {text('name', 'Name')}
          {text('size', 'Keep ready', 'How many environments.')}
          {text('maxAge', 'Replace after', 'So that none grows stale.')}
        </div>
        <TargetPicker
          targets={targets}
          chosen={target.name}
          error={undefined}
          offerToConnect={false}
          onChange={setTarget}
        />
        <HoursFields hours={hours} error={form.errorOn('hours')} onChange={setHours} />
        {inputs.preset.presets.length > 0 && <PresetPicker {...inputs.preset} />}
      </div>
      <InputGroups groups={inputs.groups} stateOf={(field) => inputs.stateOf(field, findings)} />
      <SaveBar
        note={
          estimate &&
          size !== undefined && (
            <>
              Estimated while idle:{' '}
              <b className="font-medium">{idleCostOf(estimate, { size, hours })}</b>{' '}
              {estimate.simulated && <SimulatedBadge />}
            </>
          )
        }
        cancelHref={pool ? `/pools/${pool.name}` : '/pools'}
        busy={form.busy}
      >
        <p role="status" className="text-dense wrap-anywhere text-warning empty:hidden">
          {twins.length > 0 && twinWarning(twins)}
        </p>
        <ProblemBanner
          error={form.problem.error}
          isShown={(finding) => form.problem.isShown(finding) || inputs.isShown(finding)}
        />
      </SaveBar>
    </Form>
  );
}
