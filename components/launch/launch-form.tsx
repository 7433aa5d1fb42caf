'use client';

import {
  CalendarClock,
  CircleDollarSign,
  FlaskConical,
  Receipt,
  Rocket,
  Stamp,
  Timer,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { ProblemBanner } from '@/components/api/problem-banner';
import { WhenPicker } from '@/components/booking/when-picker';
import { EstimateSentence, LaunchEstimatePanel } from '@/components/cost/launch-estimate';
import { AdmissionLine, AdmissionNotice } from '@/components/guardrails/admission-notice';
import { RulesPanel } from '@/components/guardrails/rules-panel';
import { NeedsPortalBanner } from '@/components/lease/expiry-banners';
import { LeaseField } from '@/components/lease/lease-field';
import { WarmNotice } from '@/components/pools/warm-notice';
import { BucketOffer } from '@/components/targets/bucket-offer';
import { LostContactBanner } from '@/components/targets/lost-contact-banner';
import { ActionBar } from '@/components/ui/action-bar';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Link } from '@/components/ui/link';
import { useFocusOnError } from '@/components/ui/use-focus-on-error';
import { BASIS_LABELS } from '@/lib/client/timeline';
import type { Target } from '@/lib/contracts/targets';
import { roughly } from '@/lib/domain/duration';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { normalizeName } from '@/lib/domain/names';
import { BlueprintSummary, type Summarized } from './blueprint-summary';
import { InputGroups } from './input-groups';
import { PresetPicker } from './preset-picker';
import { TargetPicker } from './target-picker';
import { TransformNotice } from './transform-notice';
import { TroubleOptions } from './trouble-options';
import { useLaunchForm, type LaunchFormOptions } from './use-launch-form';

type FormState = ReturnType<typeof useLaunchForm>;
type FieldsProps = LaunchFormOptions & { embedded: boolean };

/** `children` stand above the fields. */
export function LaunchForm({
  summary,
  children,
  ...options
}: FieldsProps & { summary: Summarized; children: ReactNode }) {
  const form = useLaunchForm(options);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem] lg:gap-6">
      <div className="min-w-0 space-y-4">
        {children}
        <WarmNotice {...form.warm} />
        <Fields {...options} form={form} />
      </div>
      <div className="min-w-0 space-y-4 lg:sticky lg:top-6">
        <LaunchEstimatePanel {...form.cost} />
        <RulesPanel rules={form.admission?.rules} />
        <BlueprintSummary blueprint={summary} forecast={form.forecast} />
      </div>
    </div>
  );
}

function Fields({
  form,
  blueprint,
  targets,
  relaunch,
  isAdmin,
  embedded,
}: FieldsProps & { form: FormState }) {
  const formRef = useFocusOnError(form.refusals);
  const target = form.target.value;
  const { namesake } = form.name;
  const hasFailed = relaunch !== undefined && !isWaiting(relaunch.status);
  const needsYes = form.admission?.outcome === 'approval';

  return (
    <Form
      ref={formRef}
      aria-label="Launch"
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        form.submit();
      }}
    >
      <div className="space-y-5 card p-4">
        <Field label="Name" error={namesake ? <NameTaken id={namesake.id} /> : form.name.error}>
          {(control) => (
            <Input
              {...control}
              name="name"
              readOnly={Boolean(relaunch)}
              value={form.name.value}
              onChange={(event) => form.name.set(event.target.value)}
              onBlur={() =>
                form.name.value !== normalizeName(form.name.value) &&
                form.name.set(normalizeName(form.name.value))
              }
            />
          )}
        </Field>
        <TargetPicker
          targets={targets}
          chosen={target.name}
          error={form.target.error}
          offerToConnect={isAdmin && !relaunch && targets.every(({ simulated }) => simulated)}
          onChange={form.target.set}
        />
        {target.lostContact && <LostContactBanner target={target.name} {...target.lostContact} />}
        {target.simulated && <TransformNotice transforms={blueprint.awsOnlyTransforms} />}
        {blueprint.largeTemplate && !target.takesLargeTemplates && (
          <BucketOffer key={target.name} target={target} needed isAdmin={isAdmin} />
        )}
        {!hasFailed && <WhenPicker {...form.timing} />}
        {!hasFailed && <LeaseField {...form.lease} isAdmin={isAdmin} />}
        {embedded && !target.simulated && <NeedsPortalBanner />}
        {form.preset.presets.length > 0 && <PresetPicker {...form.preset} />}
      </div>

      <InputGroups groups={form.groups} stateOf={form.stateOf} />
      <TroubleOptions trouble={form.trouble} simulated={target.simulated} />

      <AdmissionNotice admission={form.admission} reason={form.reason} isShown={form.isShown} />

      <ActionBar>
        <ProblemBanner error={form.launch.error} isShown={form.isShown} />
        <div className="flex items-center justify-between gap-4 pl-1">
          <div className="space-y-0.5">
            {form.admission && form.admission.outcome !== 'allowed' ? (
              <AdmissionLine admission={form.admission} />
            ) : form.timing.when ? (
              <p className="flex gap-2 text-dense font-medium">
                <CalendarClock className="mt-0.5 text-muted" />
                Nothing is launched until shortly before its time.
              </p>
            ) : form.warm.offer?.differences.length === 0 ? (
              <p className="flex gap-2 text-dense">
                <Zap className="mt-0.5 text-success" />
                <span>
                  <b className="font-medium">Ready now</b>
                  <span className="text-muted">, from a warm pool</span>
                </span>
              </p>
            ) : (
              <Expectation forecast={form.forecast} trouble={form.trouble} />
            )}
            <p className="flex min-h-5 gap-2 text-dense tabular-nums">
              {form.cost.estimate && <Receipt className="mt-0.5 text-muted" />}
              <span>
                <EstimateSentence {...form.cost} />
              </span>
            </p>
            <Consequence target={target} />
          </div>
          <Button
            type="submit"
            variant="primary"
            icon={needsYes ? <Stamp /> : form.timing.when ? <CalendarClock /> : <Rocket />}
            busy={form.launch.busy}
          >
            {needsYes
              ? 'Ask for approval'
              : hasFailed
                ? 'Relaunch'
                : form.timing.when
                  ? 'Book'
                  : 'Launch'}
          </Button>
        </div>
      </ActionBar>
    </Form>
  );
}

function NameTaken({ id }: { id: string }) {
  return (
    <>
      You already have an environment with this name. Choose another, or{' '}
      <Link href={`/environments/${id}`} className="link">
        open that one
      </Link>
      .
    </>
  );
}

function Expectation({ forecast, trouble }: Pick<FormState, 'forecast' | 'trouble'>) {
  return (
    <p className="flex min-h-5 gap-2 text-dense tabular-nums">
      {forecast && <Timer className="mt-0.5 text-muted" />}
      {forecast && trouble.kind && (
        <b className="font-medium">
          {trouble.resource} will {trouble.kind === 'stall' ? 'hang' : 'fail'}, as you asked.
        </b>
      )}
      {forecast && !trouble.kind && (
        <span>
          <b className="font-medium">Ready in about {roughly(forecast.seconds * 1000)}</b>
          <span className="text-muted max-sm:hidden">, by {BASIS_LABELS[forecast.basis]}</span>
        </span>
      )}
    </p>
  );
}

function Consequence({ target: { simulated, accountId, region } }: { target: Target }) {
  return simulated ? (
    <p className="flex gap-2 text-dense text-muted">
      <FlaskConical className="mt-0.5" />
      Simulated: nothing is created in AWS or billed.
    </p>
  ) : (
    <p className="flex gap-2 text-dense tabular-nums">
      <CircleDollarSign className="mt-0.5 text-warning" />
      <span>
        Creates billable resources in account <b className="font-medium">{accountId}</b>, region{' '}
        <b className="font-medium whitespace-nowrap">{region}</b>.
      </span>
    </p>
  );
}
