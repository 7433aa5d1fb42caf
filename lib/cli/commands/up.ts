import { Option, type Command } from 'commander';
import { examples, jsonOption, noWaitOption, reasonOption } from '../arguments';
import { addRequestOptions, allowReplacementOption } from '../launch/options';
import { reference } from '../parsers';
import { remote } from '../remote';

export function addUp(program: Command): void {
  const command = addRequestOptions(program.command('up')).alias('launch');
  const requestOptions = command.options.map((option) => option.attributeName());
  command
    .summary('Launch or update an environment, and watch it come up')
    .description(
      'Launch an environment, update it or leave it as it is, and say which. What you leave out keeps its value. An update that replaces or removes anything waits for a yes. A failed launch is tried again.',
    )
    .addOption(allowReplacementOption())
    .addOption(reasonOption())
    .addOption(
      new Option('--preview <id>', 'apply exactly what "plan" has shown')
        .argParser(reference)
        .conflicts(requestOptions),
    )
    .addOption(
      new Option('--dry-run', 'only show what would be done, as "plan" does').conflicts('preview'),
    )
    .addOption(noWaitOption())
    .addOption(jsonOption('only the final environment, with "change",'))
    .addHelpText(
      'after',
      examples(
        'up demo --blueprint web-server --input InstanceType=t4g.small',
        'up demo --template template.yaml --parameters dev.json --target sandbox',
        'up db --blueprint postgres --preset small --generate Password',
        'up demo --blueprint cassandra-cluster --ready-by "mon 9am" --repeat weekdays',
        'up demo --version current --allow-replacement',
        'up pr-42 --blueprint web-server --json | jq .outputs',
      ),
    )
    .action(
      remote(async (portal, ref: string, { dryRun }: { dryRun?: boolean }) => {
        // Loaded on demand, as the template readers would slow every other command's start.
        const run = dryRun
          ? (await import('../update/plan')).plan
          : (await import('../launch/up')).up;
        await run(portal, ref, command);
      }),
    );
}
