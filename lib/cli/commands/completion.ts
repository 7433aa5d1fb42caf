import { Argument, type Command } from 'commander';
import { jsonOption } from '../arguments';
import { complete } from '../completion/complete';
import { ASK_COMMAND, SCRIPTS, WANTS_FILES } from '../completion/scripts';
import { exit } from '../exit';
import { print, printJson } from '../output/print';

const SETTING_UP = `
Set it up:
  bash  add to ~/.bashrc: eval "$(stacklease completion bash)"
  zsh   add to ~/.zshrc, after compinit: eval "$(stacklease completion zsh)"
  fish  stacklease completion fish >~/.config/fish/completions/stacklease.fish`;

export function addCompletion(program: Command): void {
  program
    .command('completion')
    .summary('Print a script for completion in your shell')
    .description(
      'Print a script that completes commands, flags and the names of environments, blueprints and targets.',
    )
    .addArgument(new Argument('<shell>', 'your shell').choices(Object.keys(SCRIPTS)))
    .addOption(jsonOption('the script'))
    .addHelpText('after', SETTING_UP)
    .action((shell: keyof typeof SCRIPTS, { json }: { json?: boolean }) =>
      json ? printJson({ shell, script: SCRIPTS[shell] }) : print(SCRIPTS[shell]),
    );

  program
    .command(ASK_COMMAND, { hidden: true })
    .argument('[words...]', 'those typed so far, of which the last is to be completed')
    .action(async (words: string[], { json }: { json?: boolean }) => {
      const completion = await complete(program, words);
      if (json) printJson(completion);
      else print(completion === 'files' ? WANTS_FILES : completion);
      // A portal that does not answer must not hold the shell up.
      await exit(0);
    });
}
