import type { Argument, Command, Option } from 'commander';
import { BUILT_IN_ACTIONS } from '@/lib/domain/actions/record';
import type { NameKind } from '../names';
import { subcommandOf } from '../shorthands';
import { namesOf } from './names';

type Wanted = readonly string[] | NameKind | 'files';

const PATHS = /^(file|folder|paths?)$/;

/** What the last of `words` could become. */
export async function complete(program: Command, words: string[]): Promise<string[] | 'files'> {
  const typed = words.at(-1) ?? '';
  const { command, position, awaitingValue, isPastOptions } = placeAfter(
    program,
    words.slice(0, -1),
  );
  const help = command.createHelp();
  const [, flag = ''] = /^(--[^=]+)=/.exec(typed) ?? [];

  function wanted(): Wanted {
    if (isPastOptions) return 'files';
    if (awaitingValue) return valuesOf(awaitingValue);
    if (flag) return valuesOf(optionOf(command, flag));
    if (typed.startsWith('-'))
      return help.visibleOptions(command).flatMap(({ long }) => long ?? []);
    if (command.commands.length > 0)
      return position > 0 ? [] : help.visibleCommands(command).map((each) => each.name());
    const last = command.registeredArguments.at(-1);
    return argumentsFor(
      command,
      command.registeredArguments[position] ?? (last?.variadic ? last : undefined),
    );
  }

  const kind = wanted();
  if (kind === 'files') return kind;
  const values = typeof kind === 'string' ? await namesOf(kind) : kind;
  return values
    .map((value) => (flag ? `${flag}=${value}` : value))
    .filter((value) => value.startsWith(typed));
}

function placeAfter(program: Command, words: string[]) {
  let command = program;
  let position = 0;
  let awaitingValue: Option | undefined;
  for (const word of words) {
    if (awaitingValue) awaitingValue = undefined;
    else if (word === '--') return { command, position, isPastOptions: true };
    else if (word.startsWith('-') && word !== '-') {
      const option = optionOf(command, word);
      if (option?.required) awaitingValue = option;
    } else {
      const inner = subcommandOf(command, word);
      if (inner) command = inner;
      else if (word !== 'help' || command.commands.length === 0) position++;
    }
  }
  return { command, position, awaitingValue };
}

function optionOf({ options }: Command, flag: string): Option | undefined {
  return options.find(({ long, short }) => flag === long || flag === short);
}

function valuesOf(option: Option | undefined): Wanted {
  if (option?.argChoices) return option.argChoices;
  if (option?.long === '--blueprint') return 'blueprints';
  if (option?.long === '--target') return 'targets';
  if (option?.long === '--version') return ['current'];
  return PATHS.test(/<(\w+)/.exec(option?.flags ?? '')?.[1] ?? '') ? 'files' : [];
}

function argumentsFor({ parent }: Command, argument: Argument | undefined): Wanted {
  if (argument?.argChoices) return argument.argChoices;
  const name = argument?.name() ?? '';
  if (name === 'slug' || name === 'blueprint') return 'blueprints';
  if (name === 'target' || (name === 'name' && parent?.name() === 'target')) return 'targets';
  if (name === 'name' && parent?.name() === 'pool') return 'pools';
  if (name === 'name' && ['booking', 'cost'].includes(parent?.name() ?? '')) return 'environments';
  if (name === 'environment' || (name === 'name' && !parent?.parent)) return 'environments';
  if (name === 'action') return BUILT_IN_ACTIONS;
  return PATHS.test(name) ? 'files' : [];
}
