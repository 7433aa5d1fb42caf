import type { Command } from 'commander';
import { examples } from '@/lib/cli/arguments';
import { addDraft } from './draft';
import { addEnvironments } from './environments';
import { addInsights } from './insights';
import { addList } from './list';
import { addPull } from './pull';
import { addPush } from './push';
import { addShow } from './show';
import { addStatusCommands } from './status';
import { addVersionCommands } from './versions';
import { addWaive } from './waive';

export function addBlueprint(program: Command): void {
  const blueprint = program
    .command('blueprint')
    .summary('Browse the catalog, and push and curate blueprints')
    .description('Browse the catalog, and push, pull and curate blueprints')
    .addHelpText(
      'after',
      examples(
        'blueprint list --tag database',
        'blueprint show web-server',
        'blueprint push ./search --note "Add a replica"',
        'blueprint diff search 1 2',
      ),
    );
  const adders = [
    addList,
    addShow,
    addPush,
    addPull,
    addWaive,
    addVersionCommands,
    addEnvironments,
    addStatusCommands,
    addInsights,
    addDraft,
  ];
  for (const add of adders) add(blueprint);
}
