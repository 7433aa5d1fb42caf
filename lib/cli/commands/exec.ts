import type { Command } from 'commander';
import { asVariables } from '@/lib/domain/output-formats';
import { environmentArgument, examples, jsonOption, revealOption } from '../arguments';
import { readOutputs } from '../hand-off/outputs';
import { runProgram } from '../hand-off/run-program';
import { printJson } from '../output/print';
import { remote } from '../remote';

export function addExec(program: Command): void {
  program
    .command('exec')
    .summary('Run a command here, with the outputs as variables')
    .description(
      "Run a command on this machine with an environment's outputs as variables, such as DATABASE_URL for DatabaseUrl. It exits as the command does.",
    )
    .usage('[options] <name> -- <command...>')
    .addArgument(environmentArgument())
    .argument('<command...>', 'a program and its arguments')
    .addOption(revealOption())
    .addOption(jsonOption('the command and its variables, instead of running it,'))
    .addHelpText('after', examples('exec demo -- npm test', `exec demo -- sh -c 'curl "$URL"'`))
    .action(
      remote(
        async (
          portal,
          ref: string,
          [command = '', ...args]: string[],
          { reveal }: { reveal?: boolean },
        ) => {
          const variables = asVariables(await readOutputs(portal, ref, reveal));
          if (portal.json) return printJson({ command, args, variables });
          await runProgram(command, args, variables);
        },
      ),
    );
}
