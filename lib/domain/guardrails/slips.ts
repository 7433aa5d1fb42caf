import { closestName } from '@/lib/domain/spelling';
import { fits } from './patterns';
import type { Limits } from './rule';

export interface Slip {
  field: keyof Limits;
  message: string;
}

/** Patterns that would match nothing, so that an exclusion would let through what it names. */
export function slipsIn(limits: Limits, knownTypes: string[]): Slip[] {
  const checks = {
    resourceTypes: (pattern: string) => typeSlip(pattern, knownTypes),
    instanceSizes: sizeSlip,
    requiredTags: tagSlip,
  };
  return (Object.keys(checks) as (keyof typeof checks)[]).flatMap((field) =>
    (limits[field] ?? []).flatMap((item) => {
      const message = checks[field](item.replace(/^!/, ''));
      return message ? { field, message } : [];
    }),
  );
}

function typeSlip(pattern: string, knownTypes: string[]): string | undefined {
  const matchesAny = (tried: string) => knownTypes.some((type) => fits(tried, type));
  if (pattern.includes('*') || !/^AWS::/i.test(pattern) || matchesAny(pattern)) return undefined;
  const service = `${pattern.replace(/:+$/, '')}::*`;
  if (matchesAny(service))
    return `${pattern} is no resource type. For all of that service, write ${service}.`;
  const closest = closestName(pattern, knownTypes);
  return (
    closest &&
    `${pattern} is no known type. Did you mean ${closest}? If AWS has added it lately, end it with a *.`
  );
}

function sizeSlip(pattern: string): string | undefined {
  return /[.*]/.test(pattern)
    ? undefined
    : `${pattern} is no instance size. Write ${pattern}.* for a family, or *.${pattern} for a size in every family.`;
}

function tagSlip(tag: string): string | undefined {
  return /^[^=]*:\s[^=]*$/.test(tag)
    ? `${tag} would be taken as one key. For a key with a value, write ${tag.replace(/:\s+/, '=')}.`
    : undefined;
}
