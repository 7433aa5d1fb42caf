import type { Finding } from '@/lib/domain/finding';
import { isValidName, slugify } from '@/lib/domain/names';
import type { Parameter } from '@/lib/domain/template/parameters';
import { entryOf } from '@/lib/domain/template/types';
import { checkWrittenValue, fitsAllowed } from './check-written-value';
import type { Manifest } from './manifest';
import { atKey, spelt } from './manifest-finding';
import { placeholdersIn } from './placeholders';
import type { ManifestFile } from './read-manifest';
import { writtenRules, writtenValues, type WrittenRule } from './written-values';

/** Finds the rules and presets that would stop a launch, or that would do nothing. */
export function checkInputRules(
  file: ManifestFile,
  manifest: Manifest,
  parameters: Parameter[],
): Finding[] {
  const rules = writtenRules(manifest);
  const values = writtenValues(manifest);
  return parameters.flatMap((parameter) => {
    const general = entryOf(manifest.inputs ?? {}, parameter.name) ?? {};
    const ownRules = rules.filter(({ input }) => input === parameter.name);
    const givenOnATarget = ownRules.some(({ own }) => (own.value ?? own.default) !== undefined);
    return [
      ...values
        .filter(({ input }) => input === parameter.name)
        .flatMap((written) => {
          const onTarget = written.target && entryOf(general.targets ?? {}, written.target);
          return checkWrittenValue(file, parameter, written, { ...general, ...onTarget });
        }),
      ...ownRules.flatMap((rule) => [...checkRule(file, parameter, rule, givenOnATarget)]),
    ];
  });
}

function* checkRule(
  file: ManifestFile,
  parameter: Parameter,
  { input, target, at, own, inForce }: WrittenRule,
  givenOnATarget: boolean,
) {
  if (target !== undefined && !isValidName(target)) {
    const message = `No target can be called ${target}: names have lower-case letters, digits and hyphens.`;
    yield atKey(file, at, {
      code: 'manifest_invalid',
      message,
      ...spelt(slugify(target) || undefined),
    });
  }
  const where = target ? ` on ${target}` : '';
  if (inForce.value !== undefined) {
    if (own.default === undefined) return;
    const message = `${input} is fixed${where} by "value:", so this default is never used.`;
    yield atKey(file, [...at, 'default'], {
      severity: 'warning',
      code: 'manifest_ignored',
      message,
    });
    return;
  }

  const inherited = inForce.default ?? parameter.default;
  if (own.hidden && inherited === undefined) {
    const elsewhere = !target && givenOnATarget;
    yield atKey(file, [...at, 'hidden'], {
      severity: elsewhere ? 'warning' : 'error',
      code: 'manifest_no_value',
      message: elsewhere
        ? `${input} is hidden, and has a value only on the targets named here. It cannot be launched on any other.`
        : `${input} is hidden${where} and has no value, so nobody could launch it.`,
      suggestion: 'Add "value:" or "default:"',
    });
  }
  const checkable = inherited !== undefined && placeholdersIn(inherited).length === 0;
  if (own.allowed && own.default === undefined && checkable && !parameter.secret) {
    if (fitsAllowed(parameter, own.allowed, inherited)) return;
    yield atKey(file, [...at, 'allowed'], {
      code: 'manifest_value',
      message: `The default of ${input}, ${inherited || 'which is empty'}, is not among the values allowed${where}.`,
      suggestion: `Add "default: ${own.allowed[0]}"`,
    });
  }
}
