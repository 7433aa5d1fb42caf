import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { useAction } from '@/components/api/use-action';
import { useEstimate } from '@/components/cost/use-estimate';
import { nameError } from '@/components/ui/name-error';
import type { BlueprintDetail } from '@/lib/contracts/blueprints';
import type { Environment } from '@/lib/contracts/environments';
import type { LaunchForms } from '@/lib/contracts/form';
import type { Target } from '@/lib/contracts/targets';
import { narrowing } from '@/lib/domain/blueprint/fields';
import { placeholderValues } from '@/lib/domain/blueprint/placeholders';
import type { Finding } from '@/lib/domain/finding';
import { leaseLimits, meansNoExpiry, readLease } from '@/lib/domain/lease/limits';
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
  isAdmin: boolean;
  /** The failed environment that is being launched again. */
  relaunch: Environment | undefined;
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

  const limits = leaseLimits(forms.limits, statedBy(target));
  const [typedTtl, setTtl] = useState<string>();
  const ttl = typedTtl ?? writeDuration(limits.default);
  const ttlError =
    options.isAdmin && meansNoExpiry(ttl) ? undefined : readLease(ttl, limits.max).fault;

  const [kept] = useState<Draft>(() => new Map(Object.entries(relaunch?.inputs ?? {})));
  const [draft, setDraft] = useState(() => draftUnder(preset, kept));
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
  const trouble = useTrouble(target.simulated, forecast);

  const launch = useAction(
    async () =>
      api.putEnvironment({
        params: { ref: relaunch?.id ?? subject.name },
        body: {
          ...request,
          ...(await trouble.request(() => api.forecastLaunch({ params: { slug }, body: asked }))),
          blueprint: slug,
          ttl: typedTtl,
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

  return {
    launch,
    refusals,
    groups,
    forecast: forecast?.target === target.name ? forecast : undefined,
    // A relaunch keeps the lease that it has.
    cost: { ...estimated, leaseSeconds: relaunch ? undefined : readLease(ttl, limits.max).seconds },
    trouble,
    isShown: (finding: Finding) =>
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
    lease: { value: ttl, limits, error: ttlError, set: setTtl },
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
        error: (checked && inputError(field, draft, kept)) || refused(aboutIt),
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

function statedBy({ leaseDefault, leaseMax }: Target) {
  const seconds = (text: string | null) => readDuration(text ?? '') ?? null;
  return { leaseDefault: seconds(leaseDefault), leaseMax: seconds(leaseMax) };
}

const aboutName = ({ field }: Finding) => field === 'name' || field === 'ref';
const aboutTarget = ({ field }: Finding) => field === 'target';
