import { useState } from 'react';
import {
  draftUnder,
  givenIn,
  inputError,
  inputsToSend,
  shownGroups,
  type Draft,
  type ShownField,
} from '@/components/launch/draft';
import type { FieldState } from '@/components/launch/parameter-field';
import type { LaunchForms } from '@/lib/contracts/form';
import type { Pool } from '@/lib/contracts/pools';
import type { Target } from '@/lib/contracts/targets';
import { narrowing } from '@/lib/domain/blueprint/fields';
import type { Finding } from '@/lib/domain/finding';
import { entryOf } from '@/lib/domain/template/types';

export interface Chosen {
  slug: string;
  version: number;
  forms: LaunchForms;
}

const NOTHING: Draft = new Map();

/** The launch form's fields without the secret ones, which a pool cannot hold. */
export function usePoolInputs(
  { slug, version, forms }: Chosen,
  target: Target,
  pool: Pool | undefined,
) {
  const [presetName, setPresetName] = useState(pool?.preset ?? undefined);
  const [draft, setDraft] = useState<Draft>(() => new Map(Object.entries(pool?.inputs ?? {})));
  const { form, presets } = entryOf(forms.byTarget, target.name) ?? forms.usual;
  const preset = presets.find(({ name }) => name === presetName);
  const groups = shownGroups(form, preset, {})
    .map((group) => ({ ...group, parameters: group.parameters.filter(({ secret }) => !secret) }))
    .filter(({ parameters }) => parameters.length > 0);
  const fields = groups.flatMap(({ parameters }) => parameters);
  const values = Object.fromEntries(
    fields.map((field) => [field.name, givenIn(draft, field) ?? field.default ?? null]),
  );

  return {
    groups,
    request: { preset: preset?.name, inputs: inputsToSend(fields, draft, NOTHING) },
    isKeptBy: (other: Pool) =>
      other.blueprint === slug &&
      other.target === target.name &&
      fields.every(({ name }) => (entryOf(other.values, name) ?? null) === values[name]),
    isShown: ({ input }: Finding) => fields.some(({ name }) => name === input),
    preset: {
      presets,
      chosen: preset?.name,
      onChange(chosen: string | undefined) {
        setPresetName(chosen);
        setDraft(
          draftUnder(
            presets.find(({ name }) => name === chosen),
            draft,
          ),
        );
      },
    },
    stateOf: (field: ShownField, refused: Finding[]): FieldState => ({
      target,
      given: givenIn(draft, field),
      keptSecret: false,
      error:
        (draft.has(field.name) && inputError(field, draft, NOTHING)) ||
        refused.find(({ input }) => input === field.name)?.message,
      source: {
        slug,
        version,
        target: target.name,
        preset: preset?.name,
        input: field.name,
        inputs: narrowing(field, values),
      },
      onChange: (given) => setDraft((held) => new Map(held).set(field.name, given)),
    }),
  };
}
