import type { Command } from 'commander';
import { addTemplateOptions, examples } from '../arguments';
import { inputOption } from '../launch/given-inputs';
import { giveTemplates, type TemplateOptions } from '../output/templates';
import { reporting } from '../remote';

export function addCompile(program: Command): void {
  addTemplateOptions(program.command('compile'))
    .summary('Print the CloudFormation that a blueprint comes to')
    .description(
      'Print the CloudFormation that a blueprint comes to. It needs no portal and no AWS.',
    )
    .argument('<path>', "a blueprint's folder")
    .addOption(inputOption())
    .addHelpText(
      'after',
      examples('compile ./cluster --input nodes=5', 'compile ./cluster --out ./built'),
    )
    .action(
      reporting(
        async (path: string, options: TemplateOptions & { input?: Record<string, string> }) => {
          const { compileLocally } = await import('../compile-locally');
          await giveTemplates(await compileLocally(path, options.input), options);
        },
      ),
    );
}
