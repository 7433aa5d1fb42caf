import type { Command } from 'commander';

const ASKS_FOR_HELP = ['help', '--help', '-h'];

/** Turns what people type by habit from other tools into the command that they mean. */
export function spelledOut(program: Command, words: string[]): string[] {
  const [first, ...rest] = words;
  if (first === '--json' && rest.length > 0) {
    const end = rest.includes('--') ? rest.indexOf('--') : rest.length;
    return spelledOut(program, rest.toSpliced(end, 0, first));
  }
  if (first === 'version' || first === '-v') return ['--version'];
  if (first === 'help' && rest.length > 1) return spelledOut(program, [...rest, '--help']);

  const singular = first === 'people' ? 'person' : first?.match(/^(.+)s$/)?.[1];
  const group = subcommandOf(program, singular);
  if (!group || !subcommandOf(group, 'list')) return words;
  const hasVerb = subcommandOf(group, rest[0]) ?? ASKS_FOR_HELP.includes(rest[0] ?? '');
  return [group.name(), ...(hasVerb ? [] : ['list']), ...rest];
}

export function subcommandOf({ commands }: Command, word = ''): Command | undefined {
  return commands.find((each) => [each.name(), ...each.aliases()].includes(word));
}
