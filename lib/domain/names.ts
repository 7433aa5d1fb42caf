/** Environments, blueprints, targets and service accounts are all named by this rule. */
const NAME_PATTERN = /^[a-z]([a-z0-9-]*[a-z0-9])?$/;
export const MAX_NAME_LENGTH = 63;
export const NAME_RULE = `Use up to ${MAX_NAME_LENGTH} lower-case letters, digits and hyphens. Start with a letter, and do not end with a hyphen.`;

/** Templates build bucket and load balancer names from the stack's, and those are short. */
const MAX_STACK_NAME_LENGTH = 32;

/** Letter case and surrounding space never tell two names apart. */
export function normalizeName(typed: string): string {
  return typed.trim().toLowerCase();
}

export function isValidName(name: string): boolean {
  return name.length <= MAX_NAME_LENGTH && NAME_PATTERN.test(name);
}

/** The valid name nearest to some free text, or an empty string if it has no letter to start one. */
export function slugify(text: string, maxLength = MAX_NAME_LENGTH): string {
  return text
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^[^a-z]+/, '')
    .slice(0, maxLength)
    .replace(/-$/, '');
}

/** `queue.yaml`, `queue.cfn.yaml` and `queue.template.json` are all `queue`. */
export function withoutExtension(name: string): string {
  return name.replace(/(\.(cfn|template))?\.(ya?ml|json|template|txt)$/i, '');
}

/** `base`, or the first of `base-2`, `base-3`… that is free. */
export function firstFreeName(base: string, taken: ReadonlySet<string>): string {
  let name = base;
  for (let count = 2; taken.has(name); count++) {
    name = `${slugify(base, MAX_NAME_LENGTH - `-${count}`.length)}-${count}`;
  }
  return name;
}

export function stackNameFor(environmentName: string, randomSuffix: string): string {
  const room = MAX_STACK_NAME_LENGTH - randomSuffix.length - 1;
  return `${slugify(environmentName, room)}-${randomSuffix}`;
}

/** Ids hold an underscore, which no name does, so either can stand in a URL. */
export function isEnvironmentId(ref: string): boolean {
  return /^env_[a-z0-9]{20}$/.test(ref);
}
