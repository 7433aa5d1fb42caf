import { Option, type Argument, type Command } from 'commander';
import { readAlike } from '@/lib/domain/spelling';
import { jsonOption } from './arguments';

/** The other words that people reach for. A group takes those that it has no other use for. */
const SYNONYMS: Record<string, string[]> = {
  list: ['ls'],
  show: ['get'],
  set: ['add', 'create'],
  add: ['set', 'create'],
  create: ['add'],
  remove: ['rm', 'delete'],
};
const ENDING_VERBS = ['remove', 'revoke', 'cancel'];

/** Gives a command, and all below it, what is the same for every command. */
export function applyConventions(command: Command): void {
  for (const inner of command.commands) {
    if (command.parent) addSynonyms(command, inner);
    applyConventions(inner);
  }
  if (command.commands.length > 0) return;

  const lacks = (flag: string) => !command.options.some(({ long }) => long === flag);
  if (lacks('--json')) command.addOption(jsonOption());
  // So that a script need not know which of them ask.
  if (ENDING_VERBS.includes(command.name()) && lacks('--yes'))
    command.addOption(new Option('-y, --yes').hideHelp());
  for (const each of [...command.options, ...command.registeredArguments]) loosenChoices(each);
}

function addSynonyms(group: Command, command: Command): void {
  const taken = group.commands.flatMap((each) => [each.name(), ...each.aliases()]);
  command.aliases(SYNONYMS[command.name()]?.filter((word) => !taken.includes(word)) ?? []);
}

/** `Ready` and `delete-failed` do for `ready` and `delete_failed`. */
function loosenChoices(taker: Option | Argument): void {
  const { argChoices } = taker;
  const choose = taker.parseArg?.bind(taker);
  if (!argChoices || !choose) return;
  taker.argParser((text, earlier) =>
    choose(argChoices.find((choice) => readAlike(choice, text)) ?? text, earlier),
  );
}
