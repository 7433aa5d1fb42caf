import type { Command } from 'commander';
import type { Finding } from '@/lib/domain/finding';

/** The API's fields, without their indexes, whose options have another name. */
const OPTION_OF: Record<string, string> = {
  accountId: 'account',
  addressConfirmed: 'confirmAddress',
  domains: 'domain',
  extraServices: 'services',
  groups: 'group',
  'hours.timeZone': 'timeZone',
  'mappings.role': 'role',
  'mappings.team': 'team',
  nightlyAt: 'nightly',
  organizations: 'organization',
  resources: 'resource',
  routes: 'notify',
  scopes: 'scope',
  tagKey: 'tag',
  tagValue: 'tag',
  tags: 'tag',
  teams: 'team',
};

/**
 * A message about a field of the request, in the terms of the command that was typed. The portal
 * starts some with the field's path, such as `domains.0: `, which means nothing at a prompt.
 */
export function inCommandTerms({ field, message }: Finding, command: Command): string {
  if (!field) return message;
  const [, path = field, rest] =
    /^(\w+(?:\.[^\s.:]+)*)((?:: | is | holds ).*)$/s.exec(message) ?? [];
  const [top, ...below] = path.split('.');
  const predicate = top === field ? rest : undefined;
  const isIndex = (step: string) => /^\d+$/.test(step);

  const fullName = [field, ...below.filter((step) => !isIndex(step))].join('.');
  const isArgument = command.registeredArguments.some((each) => each.name() === field);
  const flag = isArgument
    ? undefined
    : flagOf(command, [OPTION_OF[fullName], field, OPTION_OF[field]]);
  // Naming the first would only puzzle whoever gave one.
  const index = predicate ? Number(below.find(isIndex) ?? 0) : 0;
  const subject = flag && (index > 0 && field !== 'mappings' ? `${flag}, item ${index + 1}` : flag);

  if (predicate === undefined) return subject ? `${subject}: ${message}` : message;
  if (subject) return subject + predicate;
  if (isArgument) return `<${field}>${predicate}`;
  return predicate.startsWith(': ') ? predicate.slice(2) : message;
}

function flagOf({ options }: Command, names: (string | undefined)[]): string | undefined {
  return names.flatMap(
    (name) => options.find((each) => each.attributeName() === name)?.long ?? [],
  )[0];
}
