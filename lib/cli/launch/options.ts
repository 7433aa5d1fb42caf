import { InvalidArgumentError, Option, type Command } from 'commander';
import type { PutEnvironment } from '@/lib/contracts/environments';
import { resetOption, versionOption } from '../arguments';
import { localPath } from '../files';
import { addReference, reference, wholeNumber } from '../parsers';
import { inputOption } from './given-inputs';
import { addTimingOptions, type TimingOptions } from './timing';

/** What `up` and `plan` are told of the environment that is wanted. */
export interface RequestOptions
  extends Partial<Omit<PutEnvironment, 'inputs' | 'repeat'>>, TimingOptions {
  template?: string;
  parameters?: string;
  input?: Record<string, string>;
  reset?: string[];
  generate?: string[];
}

export function addRequestOptions(command: Command): Command {
  command
    .usage('<name> [--blueprint <slug> | --template <file>] [options]')
    .argument('<name>', "a name for the environment, or an existing one's id", reference)
    .option(
      '--blueprint <slug>',
      "a blueprint from the catalog (default: the environment's own)",
      reference,
    )
    .addOption(
      new Option('--template <file>', "a local template, or a blueprint's folder (curators)")
        .argParser(localPath)
        .conflicts(['blueprint', 'version']),
    )
    .option(
      '--version <number>',
      'a number, or current (default: the one that runs, else the current one)',
      versionOf,
    )
    .option('--preset <name>', "one of the blueprint's named sets of inputs", reference)
    .option('--parameters <file>', 'inputs as JSON, YAML or Name=value lines', oneFile)
    .addOption(inputOption('one input; may be repeated, and wins over the file'))
    .addOption(resetOption())
    .option('--generate <name>', 'make up a secret input; may be repeated', addReference)
    .option('--target <name>', 'where to launch (default: local, the simulator)', reference)
    .option(
      '--ttl <duration>',
      "how long until it is torn down, such as 8h (default: the blueprint's)",
    )
    .option('--no-rollback', 'if a launch fails, keep what was created, for you to inspect')
    .option(
      '--simulate-failure <resource>',
      'on a simulator: make this resource or step fail',
      reference,
    )
    .option('--simulate-stall <resource>', 'on a simulator: make this resource hang', reference)
    .hook('preAction', () => {
      const { input = {}, reset = [] } = command.opts<RequestOptions>();
      const both = reset.find((name) => Object.hasOwn(input, name));
      if (both) command.error(`error: give ${both} a value or --reset it, not both`);
    })
    .option('--ready-by <time>', 'book it for a time, such as "tomorrow 9am" or "Jan 5 14:30"');
  return addTimingOptions(command);
}

export function allowReplacementOption(): Option {
  return new Option('--allow-replacement', 'let an update replace and remove resources');
}

function versionOf(text: string): number | 'current' {
  if (text.trim().toLowerCase() === 'current') return 'current';
  if (!/^\d+$/.test(text.trim()))
    throw new InvalidArgumentError('Give a whole number, or current.');
  return wholeNumber(1)(text);
}

/** A second file would otherwise replace the first without a word. */
function oneFile(path: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('Give only one file of parameters.');
  return localPath(path);
}

/** A launch that a command is only asked about. */
export interface SupposedLaunch {
  target?: string;
  version?: number;
  preset?: string;
  input?: Record<string, string>;
}

export function addSupposedLaunch(command: Command): Command {
  return command
    .argument('<blueprint>', 'a blueprint from the catalog', reference)
    .option('--target <name>', 'where it would run (default: local, the simulator)', reference)
    .addOption(versionOption())
    .option('--preset <name>', "one of the blueprint's named sets of inputs", reference)
    .addOption(inputOption());
}
