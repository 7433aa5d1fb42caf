import type { Command } from 'commander';
import { examples, jsonOption } from '../arguments';
import { inputOption } from '../launch/given-inputs';
import type { ValidateOptions } from '../validate/run';

export function addValidate(program: Command): void {
  program
    .command('validate')
    .summary('Find mistakes in templates, without a portal')
    .description('Find mistakes in templates and blueprints. It needs no portal and no AWS.')
    .argument('<path...>', "a template, a blueprint's folder, or a folder of those")
    .addOption(inputOption('check a launch with this input; may be repeated'))
    .option('--strict', 'fail on warnings too')
    .addOption(jsonOption('the findings'))
    .addHelpText(
      'after',
      examples(
        'validate template.yaml',
        'validate blueprints --strict',
        'validate ./search --input Size=t3.small --json',
      ),
    )
    .action(async (paths: string[], options: ValidateOptions) => {
      const { runValidate } = await import('../validate/run');
      await runValidate(paths, options);
    });
}
