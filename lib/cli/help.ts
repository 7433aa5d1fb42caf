import type { Command, HelpConfiguration } from 'commander';
import { harmless } from './output/text';

const TOO_MANY = 'Quote a value that has spaces, and repeat a flag for each of its values.\n';

/** Among so many, a name alone keeps each command on one line. A group also shows the arguments. */
export const helpLayout: HelpConfiguration = {
  subcommandTerm(command) {
    const syntax = command.parent?.parent ? command.registeredArguments : [];
    const words = syntax.map((argument) => {
      const name = argument.name() + (argument.variadic ? '...' : '');
      return argument.required ? `<${name}>` : `[${name}]`;
    });
    return [command.name(), ...words].join(' ');
  },
};

export function outputError(text: string, write: (text: string) => void): void {
  write(harmless(text) + (text.includes('too many arguments') ? TOO_MANY : ''));
}

/** Has wrong usage of a command, or of any below it, end with the right one. */
export function addUsageHints(command: Command, path = command.name()): void {
  const more = `See "${path} --help".`;
  const names = command.commands.map((each) => each.name());
  if (names.length === 0) command.showHelpAfterError(`Usage: ${path} ${command.usage()}\n${more}`);
  else if (!command.parent) command.showHelpAfterError(more);
  else
    command
      .helpCommand('help [command]', "Print a command's help")
      .showHelpAfterError(`It has ${names.join(', ')}. ${more}`);
  for (const inner of command.commands) addUsageHints(inner, `${path} ${inner.name()}`);
}
