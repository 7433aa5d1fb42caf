'use client';

import type { ReactNode } from 'react';
import { WhenPicker } from '@/components/booking/when-picker';
import { LaunchEstimatePanel } from '@/components/cost/launch-estimate';
import { AdmissionNotice } from '@/components/guardrails/admission-notice';
import { RulesPanel } from '@/components/guardrails/rules-panel';
import { NeedsPortalBanner } from '@/components/lease/expiry-banners';
import { LeaseField } from '@/components/lease/lease-field';
import { WarmNotice } from '@/components/pools/warm-notice';
import { BucketOffer } from '@/components/targets/bucket-offer';
import { LostContactBanner } from '@/components/targets/lost-contact-banner';
import { Input } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Link } from '@/components/ui/link';
import { useFocusOnError } from '@/components/ui/use-focus-on-error';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { normalizeName } from '@/lib/domain/names';
import { BlueprintSummary, type Summarized } from './blueprint-summary';
import { InputGroups } from './input-groups';
import { LaunchBar } from './launch-bar';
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

  return (
    <Form ref={formRef} aria-label="Launch" className="space-y-4" onSubmit={() => form.submit()}>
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

      <LaunchBar form={form} hasFailed={hasFailed} />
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
