import type { Command } from 'commander';
import { onOneBlueprint } from '@/lib/cli/arguments';
import { statusLabel, targetLabel } from '@/lib/cli/output/environment';
import { table } from '@/lib/cli/output/layout';
import { color } from '@/lib/cli/output/print';
import { remote } from '@/lib/cli/remote';
import { allPages } from '@/lib/client/api';
import type { Environment } from '@/lib/contracts/environments';
import { isSuperseded } from '@/lib/domain/blueprint/launched-version';

export function addEnvironments(blueprint: Command): void {
  onOneBlueprint(blueprint, 'environments', 'List who runs which version of a blueprint').action(
    remote(async ({ api, show }, slug: string) => {
      // A misspelt slug should not read as a blueprint that nobody runs.
      const found = await api.getBlueprint({ params: { slug } });
      const all = await allPages((cursor) =>
        api.listEnvironments({ query: { blueprint: found.slug, cursor } }),
      );
      show(
        all.toSorted((one, other) => other.blueprint.version - one.blueprint.version),
        describe,
      );
    }),
  );
}

function describe(environments: Environment[]): string | string[] {
  if (environments.length === 0) return 'No environment that you may see runs it.';
  return table(environments, {
    version: ({ blueprint }) =>
      isSuperseded(blueprint)
        ? color.yellow(`${blueprint.version} (outdated)`)
        : `${blueprint.version} (${blueprint.published ? 'current' : 'unpublished'})`,
    environment: ({ name }) => name,
    owner: ({ owner }) => owner.name,
    status: statusLabel,
    target: targetLabel,
    id: ({ id }) => id,
  });
}
