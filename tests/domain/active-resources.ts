import { activeIn, knownValues } from '@/lib/domain/template/active-resources';
import { attempt } from '@/lib/domain/template/attempt';

/** With defaults for the parameters that are not given. */
export function activeResources(template, given, place) {
  const parameters = attempt(() => knownValues(template, given)) ?? new Map();
  return activeIn(template, { place, parameters }).resources;
}
