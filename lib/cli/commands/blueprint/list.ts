import { Option, type Command } from 'commander';
import { numberLabel } from '@/lib/cli/output/blueprint';
import { table } from '@/lib/cli/output/layout';
import { remote, type Portal } from '@/lib/cli/remote';
import { allPages } from '@/lib/client/api';
import { BLUEPRINT_STATUSES, type Blueprint, type CatalogQuery } from '@/lib/contracts/blueprints';

export function addList(blueprint: Command): void {
  blueprint
    .command('list')
    .description('List or search the catalog')
    .option('--search <words>', 'words of a slug, name, description, tag or resource type')
    .option('--tag <tag>', 'only those with this tag')
    .addOption(
      new Option('--status <status>', 'default: all but the archived').choices(BLUEPRINT_STATUSES),
    )
    .action(remote(list));
}

async function list({ api, show }: Portal, { search, tag, status }: CatalogQuery) {
  const all = await allPages((cursor) =>
    api.listBlueprints({ query: { cursor, search, tag, status } }),
  );
  const none =
    search || tag || status
      ? 'No blueprint matches.'
      : 'The catalog is empty. Admins add to it with "stacklease blueprint push".';
  show(all, (blueprints) => (blueprints.length === 0 ? none : describe(blueprints)));
}

function describe(blueprints: Blueprint[]) {
  return table(blueprints, {
    slug: ({ slug }) => slug,
    name: ({ name }) => name,
    version: numberLabel,
    status: ({ status }) => status,
    resources: ({ resourceTypes }) => `${resourceTypes.reduce((sum, { count }) => sum + count, 0)}`,
    tags: ({ tags }) => tags.join(', '),
  });
}
