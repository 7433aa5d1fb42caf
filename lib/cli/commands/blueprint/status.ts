import type { Command } from 'commander';
import { onOneBlueprint } from '@/lib/cli/arguments';
import { remote } from '@/lib/cli/remote';

const COMMANDS = [
  ['deprecate', 'deprecated', 'Show a notice to those who launch a blueprint'],
  ['archive', 'archived', 'Take a blueprint out of the catalog. Its environments stay'],
  ['restore', 'published', 'Undo deprecate or archive'],
] as const;

export function addStatusCommands(blueprint: Command): void {
  for (const [name, status, description] of COMMANDS) {
    const command = onOneBlueprint(blueprint, name, `${description} (curators)`).action(
      remote(async ({ api, show }, slug: string, { note }: { note?: string }) => {
        show(await api.putBlueprintStatus({ params: { slug }, body: { status, note } }), (saved) =>
          saved.status === 'draft'
            ? `${saved.slug} is restored, and has no published version yet.`
            : `${saved.slug} is ${saved.status}.`,
        );
      }),
    );
    if (status !== 'published') command.option('--note <text>', 'why, and what to use instead');
  }
}
