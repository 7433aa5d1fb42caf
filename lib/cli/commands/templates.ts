import type { Command } from 'commander';
import { addTemplateOptions, environmentArgument, examples } from '../arguments';
import { giveTemplates, type TemplateOptions } from '../output/templates';
import { remote } from '../remote';

export function addTemplates(program: Command): void {
  addTemplateOptions(program.command('templates'))
    .summary('Print the CloudFormation that it was launched with')
    .description('Print the CloudFormation that an environment was launched with')
    .addArgument(environmentArgument())
    .addHelpText('after', examples('templates demo', 'templates demo --out ./sent'))
    .action(
      remote(async ({ api }, ref: string, options: TemplateOptions) => {
        await giveTemplates((await api.listTemplates({ params: { ref } })).items, options);
      }),
    );
}
