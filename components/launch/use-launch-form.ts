import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { useAction } from '@/components/api/use-action';
import { useTiming } from '@/components/booking/use-timing';
import { useEstimate } from '@/components/cost/use-estimate';
import { useAdmission } from '@/components/guardrails/use-admission';
import { usePools } from '@/components/pools/use-pools';
import { offerAmong } from '@/components/pools/warm-notice';
import { nameError } from '@/components/ui/name-error';
import { pendingOf } from '@/lib/client/approvals';
import type { BlueprintDetail } from '@/lib/contracts/blueprints';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { LaunchForms } from '@/lib/contracts/form';
import type { Pool } from '@/lib/contracts/pools';
import type { Target } from '@/lib/contracts/targets';
import { narrowing } from '@/lib/domain/blueprint/fields';
import { placeholderValues } from '@/lib/domain/blueprint/placeholders';
import { REPEATED_LEASE } from '@/lib/domain/bookings/lead';
import { isBlocking, type Finding } from '@/lib/domain/finding';
import { leaseLimits, meansNoExpiry, NO_EXPIRY, readLease } from '@/lib/domain/lease/limits';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { normalizeName } from '@/lib/domain/names';
import { entryOf } from '@/lib/domain/template/types';
import { readDuration, writeDuration } from '@/lib/domain/typed-time';
import { draftUnder, givenIn, inputError, inputsToSend, isKeptSecret, shownGroups } from './draft';
import type { Draft, ShownField } from './draft';
import type { FieldState } from './parameter-field';
import type { ChoicesSource } from './use-choices';
import { useFindings } from './use-findings';
import { useForecast } from './use-forecast';
import { useNamesake } from './use-namesake';
import { useTrouble } from './use-trouble';

export interface LaunchFormOptions {
  blueprint: Pick<
    BlueprintDetail,
    'slug' | 'version' | 'suggestedName' | 'largeTemplate' | 'awsOnlyTransforms'
  >;
  forms: LaunchForms;
  targets: Target[];
  initialTarget: Target;
  initialPreset: string | undefined;
  /** Those of a request that was turned down, without its secrets. */
  initialInputs?: EnvironmentDetail['inputs'];
  isAdmin: boolean;
  pools: Pool[];
  /** The failed environment that is being launched again, or the waiting one that is being changed. */
  relaunch: EnvironmentDetail | undefined;
}

export function useLaunchForm(options: LaunchFormOptions) {
  const { blueprint, forms, targets, initialTarget, relaunch } = options;
  const { slug, version } = blueprint;
  const router = useRouter();
  const [name, setName] = useState(relaunch?.name ?? blueprint.suggestedName);
  const [targetName, setTargetName] = useState(initialTarget.name);
  const [presetName, setPresetName] = useState(options.initialPreset);

  const target = targets.find((each) => each.name === targetName) ?? initialTarget;
  const { form, presets } = entryOf(forms.byTarget, target.name) ?? forms.usual;
  const presetCalled = (wanted?: string) => presets.find((each) => each.name === wanted);
  const preset = presetCalled(presetName);
  const subject = { name: normalizeName(name), owner: forms.owner, target, blueprint };
  const groups = shownGroups(form, preset, placeholderValues(subject));
  const fields = groups.flatMap(({ parameters }) => parameters);

  const stated = leaseLimits(forms.limits, statedBy(target));
  const [typedTtl, setTtl] = useState(() => askedTtl(relaunch));
  const ttlError =
    typedTtl === undefined || (options.isAdmin && meansNoExpiry(typedTtl))
      ? undefined
      : readLease(typedTtl, stated.max).fault;
  const [reason, setReason] = useState((relaunch && pendingOf(relaunch, 'launch')?.reason) ?? '');

  const [kept] = useState<Draft>(() => new Map(Object.entries(relaunch?.inputs ?? {})));
  const [draft, setDraft] = useState(() =>
    draftUnder(preset, new Map([...kept, ...Object.entries(options.initialInputs ?? {})])),
  );
  const [submitted, setSubmitted] = useState(false);
  const { refusals, refuse, about: refused, forget } = useFindings();
  const namesake = useNamesake(subject.name, !relaunch && name !== blueprint.suggestedName);

  const request = { version, target: target.name, preset: preset?.name };
  const values = Object.fromEntries(
    fields.map((field) => [field.name, givenIn(draft, field) ?? field.default ?? null]),
  );
  const inTheOpen = fields
    .filter(({ secret }) => !secret)
    .map((field) => [field.name, values[field.name] ?? null] as const);
  const asked = { version, target: target.name, inputs: Object.fromEntries(inTheOpen) };
  const forecast = useForecast(slug, asked);
  const typed = fields.flatMap((field) => {
    const given = field.secret ? undefined : givenIn(draft, field);
    return given === undefined ? [] : [[field.name, given] as const];
  });
  const estimated = useEstimate(slug, { ...request, inputs: Object.fromEntries(typed) });
  const timing = useTiming(
    slug,
    asked,
    relaunch && isWaiting(relaunch.status) ? relaunch.booking : null,
  );
  const offer = offerAmong(
    usePools(options.pools),
    { slug, version, target: target.name },
    fields.map((field) => ({
      ...field,
      value: values[field.name] ?? null,
      isTypedSecret: field.secret && givenIn(draft, field) !== undefined,
    })),
  );
  const admission = useAdmission({
    ...{ ...request, action: 'launch', blueprint: slug },
    inputs: Object.fromEntries(typed),
    ttl: ttlError ? undefined : typedTtl,
    environment: relaunch?.id,
  });
  const barred = (isAbout: (finding: Finding) => boolean) =>
    admission?.findings.filter(isBlocking).find(isAbout)?.message;
  const limits = {
    ...stated,
    default: Math.min(
      stated.default,
      admission?.longestLeaseSeconds ?? Infinity,
      timing.when?.repeat.length ? REPEATED_LEASE : Infinity,
    ),
  };
  const ttl = typedTtl ?? writeDuration(limits.default);
  const trouble = useTrouble(target.simulated, forecast);

  const launch = useAction(
    async () =>
      api.putEnvironment({
        params: { ref: relaunch?.id ?? subject.name },
        body: {
          ...request,
          ...(await trouble.request(() => api.forecastLaunch({ params: { slug }, body: asked }))),
          blueprint: slug,
          ...(timing.when ?? (relaunch?.booking && { readyBy: 'now' })),
          ttl: typedTtl,
          reason,
          inputs: inputsToSend(fields, draft, kept),
        },
      }),
    {
      leavesPage: true,
      onDone: ({ id }) => router.replace(`/environments/${id}`),
      onRefused: refuse,
    },
  );

  /** What was refused was another form. */
  function startOver() {
    forget(() => true);
    if (launch.error) launch.reset();
  }

  function sourceOf(field: ShownField): ChoicesSource {
    // The portal fills in a fixed or hidden part of an export's name, perhaps from this name.
    const needsName = field.lookup?.kind === 'export' && field.lookup.dependsOn.length > 0;
    const named = needsName && !nameError(name) && { name: subject.name };
    return { slug, ...request, ...named, input: field.name, inputs: narrowing(field, values) };
  }

  const refusedTime = refused(aboutTime);
  return {
    launch,
    refusals,
    groups,
    forecast: forecast?.target === target.name ? forecast : undefined,
    // A relaunch keeps the lease that it has.
    cost: {
      ...estimated,
      leaseSeconds:
        relaunch && !isWaiting(relaunch.status) ? undefined : readLease(ttl, limits.max).seconds,
    },
    timing: {
      ...timing,
      fault: refusedTime
        ? {
            severity: 'error' as const,
            code: 'invalid_time',
            message: refusedTime,
            suggestion: timing.fault?.suggestion,
          }
        : timing.fault,
      set(when: typeof timing.when) {
        timing.set(when);
        forget(aboutTime);
      },
    },
    warm: {
      offer:
        relaunch || timing.when || trouble.kind || admission?.outcome === 'approval'
          ? undefined
          : offer,
      onTake(pool: Pool) {
        setTargetName(pool.target);
        setPresetName(pool.preset ?? undefined);
        setDraft(new Map(Object.entries(pool.inputs)));
        startOver();
      },
    },
    admission,
    reason: { value: reason, set: setReason },
    trouble,
    isShown: (finding: Finding) =>
      aboutTtl(finding) ||
      aboutTime(finding) ||
      aboutName(finding) ||
      aboutTarget(finding) ||
      fields.some((field) => field.name === finding.input),
    name: {
      value: name,
      namesake,
      error: nameError(name) ?? refused(aboutName),
      set(typed: string) {
        setName(typed);
        forget(aboutName);
      },
    },
    target: {
      value: target,
      error: refused(aboutTarget),
      set(chosen: string) {
        setTargetName(chosen);
        startOver();
      },
    },
    lease: {
      limits,
      value: ttl,
      guarded: admission?.longestLeaseSeconds,
      error: ttlError ?? refused(aboutTtl) ?? barred(aboutTtl),
      set(typed: string) {
        setTtl(typed);
        forget(aboutTtl);
      },
    },
    preset: {
      presets,
      chosen: preset?.name,
      onChange(chosen: string | undefined) {
        setPresetName(chosen);
        setDraft(draftUnder(presetCalled(chosen), draft));
        startOver();
      },
    },
    stateOf(field: ShownField): FieldState {
      const aboutIt = ({ input }: Finding) => input === field.name;
      const checked = submitted || draft.has(field.name) || (field.madeFrom && !nameError(name));
      return {
        target,
        given: givenIn(draft, field),
        keptSecret: isKeptSecret(field.name, draft, kept),
        error: (checked && inputError(field, draft, kept)) || refused(aboutIt) || barred(aboutIt),
        source: sourceOf(field),
        onChange(given) {
          setDraft((held) => new Map(held).set(field.name, given));
          forget(aboutIt);
        },
      };
    },
    submit() {
      setSubmitted(true);
      if (
        nameError(name) ||
        namesake ||
        ttlError ||
        fields.some((field) => inputError(field, draft, kept))
      ) {
        refuse();
      } else {
        launch.run();
      }
    },
  };
}

/** The lease of a request that waits, and is being changed. */
function askedTtl(environment: EnvironmentDetail | undefined): string | undefined {
  const pending =
    environment &&
    isWaiting(environment.status) &&
    (environment.booking ?? pendingOf(environment, 'launch'));
  if (!pending) return undefined;
  return pending.leaseSeconds === null ? NO_EXPIRY : writeDuration(pending.leaseSeconds);
}

function statedBy({ leaseDefault, leaseMax }: Target) {
  const seconds = (text: string | null) => readDuration(text ?? '') ?? null;
  return { leaseDefault: seconds(leaseDefault), leaseMax: seconds(leaseMax) };
}

const aboutName = ({ field }: Finding) => field === 'name' || field === 'ref';
const aboutTtl = ({ field }: Finding) => field === 'ttl';
const aboutTime = ({ field }: Finding) => field === 'readyBy';
const aboutTarget = ({ field }: Finding) => field === 'target';
