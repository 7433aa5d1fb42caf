import { Argument, Option, type Command } from 'commander';
import { addReference, reference, wholeNumber } from './parsers';

export function targetArgument(): Argument {
  return new Argument('<target>', "the target's name").argParser(reference);
}

export function environmentArgument(syntax = '<name>'): Argument {
  return new Argument(syntax, "one of your environments, or any environment's id").argParser(
    reference,
  );
}

/** Every command gets one. It adds its own only to say what is printed. */
export function jsonOption(what = 'the answer'): Option {
  return new Option('--json', `print ${what} as JSON`);
}

export function reasonOption(): Option {
  return new Option('--reason <text>', 'why you need it, should it take an approval');
}

export function examples(...commands: string[]): string {
  return ['', 'Examples:', ...commands.map((command) => `  stacklease ${command}`)].join('\n');
}

export function jobOption(description: string): Option {
  return new Option('--job <number>', description).argParser(wholeNumber(1));
}

export function addTemplateOptions(command: Command): Command {
  return command
    .option('--stack <key>', 'only this one of several stacks')
    .option('--out <folder>', 'save each template there, beside its parameters')
    .option('--force', 'overwrite other text in that folder');
}

export function noWaitOption(): Option {
  return new Option('--no-wait', 'return once the request is accepted');
}

export function versionOption(): Option {
  return new Option('--version <number>', 'which version (default: the current one)').argParser(
    wholeNumber(1),
  );
}

export function resetOption(): Option {
  return new Option('--reset <name>', 'return an input to its default; may be repeated').argParser(
    addReference,
  );
}

export function revealOption(): Option {
  return new Option('--reveal', 'give masked outputs too, which the audit log records');
}

/** Makes subcommands whose first argument names one of the parent's things. */
export function subcommandsOf(parent: Command, syntax: string, what: string) {
  return (name: string, description: string): Command =>
    parent.command(name).description(description).argument(syntax, what, reference);
}

export function onOneBlueprint(parent: Command, name: string, description: string): Command {
  return subcommandsOf(parent, '<slug>', "the blueprint's slug")(name, description);
}
