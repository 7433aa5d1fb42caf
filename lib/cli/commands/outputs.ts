import { Option, type Command } from 'commander';
import { formatOutputs, OUTPUT_FORMATS, type OutputFormat } from '@/lib/domain/output-formats';
import { environmentArgument, examples, jsonOption, revealOption } from '../arguments';
import { readOutputs } from '../hand-off/outputs';
import { isTerminal } from '../output/print';
import { harmless } from '../output/text';
import { remote } from '../remote';

export function addOutputs(program: Command): void {
  program
    .command('outputs')
    .description("Print an environment's outputs as JSON, dotenv or shell")
    .addArgument(environmentArgument())
    .addOption(
      new Option('--format <format>').choices(OUTPUT_FORMATS).default('json').conflicts('json'),
    )
    .addOption(revealOption())
    .addOption(jsonOption('the outputs, and any refusal,'))
    .addHelpText('after', examples('outputs demo', 'outputs demo --format dotenv >.env'))
    .action(
      remote(
        async (
          portal,
          ref: string,
          { format, reveal }: { format: OutputFormat; reveal?: boolean },
        ) => {
          const text = formatOutputs(format, await readOutputs(portal, ref, reveal));
          // A script needs the very bytes, and a terminal must not obey them.
          process.stdout.write(isTerminal(process.stdout) ? harmless(text) : text);
        },
      ),
    );
}
