import { Option, type Command } from 'commander';
import { ENVIRONMENT_STATUSES, type EnvironmentStatus } from '@/lib/domain/lifecycle/status';
import { reference } from './parsers';

export interface FilterOptions {
  status?: EnvironmentStatus;
  mine?: boolean;
  owner?: string;
  blueprint?: string;
  tag?: string;
  target?: string;
  olderThan?: string;
  overdue?: boolean;
  outdated?: boolean;
  search?: string;
}

export const FILTER_NAMES = [
  'status',
  'mine',
  'owner',
  'blueprint',
  'tag',
  'target',
  'olderThan',
  'overdue',
  'outdated',
  'search',
];

/** An empty value is refused, since an unset shell variable would otherwise match everything. */
export function addFilters(command: Command): Command {
  return command
    .addOption(
      new Option('--status <status>', 'only those with this status').choices(ENVIRONMENT_STATUSES),
    )
    .addOption(new Option('--mine', 'only your own').conflicts('owner'))
    .option('--owner <who>', "only a person's, by address, or a service account's", reference)
    .option('--blueprint <slug>', 'only those of this blueprint', reference)
    .option('--tag <tag>', 'only those whose blueprint has this tag', reference)
    .option('--target <name>', 'only those on this target', reference)
    .option('--older-than <duration>', 'only those launched longer ago, such as 7d', reference)
    .option('--overdue', 'only those whose lease has run out')
    .option('--outdated', "only those that do not run their blueprint's current version")
    .option('--search <text>', 'only those with this in their name or blueprint', (text) =>
      text.trim(),
    );
}

export function filterOf(options: FilterOptions) {
  const { status, mine, owner, blueprint, tag, target, olderThan, overdue, outdated, search } =
    options;
  return {
    ...{ status, blueprint, tag, target, olderThan, search },
    owner: mine ? 'me' : owner,
    overdue: overdue ? ('true' as const) : undefined,
    outdated: outdated ? ('true' as const) : undefined,
  };
}
