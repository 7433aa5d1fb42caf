import type { Command } from 'commander';
import { examples, jsonOption, reasonOption } from '../arguments';
import { addRequestOptions, allowReplacementOption } from '../launch/options';
import { remote } from '../remote';

export function addPlan(program: Command): void {
  const command = addRequestOptions(program.command('plan'));
  command
    .summary('Show what "up" would do, and do none of it')
    .description(
      'Show what "up" would add, change, replace and remove with the same options, and do none of it.',
    )
    // These mean nothing here, but one list of options should serve for both commands.
    .addOption(allowReplacementOption().hideHelp())
    .addOption(reasonOption().hideHelp())
    .addOption(jsonOption('the preview'))
    .addHelpText(
      'after',
      examples(
        'plan demo --input Nodes=5',
        'plan demo --version current',
        'plan demo --template template.yaml',
      ),
    )
    .action(
      remote(async (portal, ref: string) => {
        const { plan } = await import('../update/plan');
        await plan(portal, ref, command);
      }),
    );
}
