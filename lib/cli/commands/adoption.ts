import type { Command } from 'commander';
import { allPages } from '@/lib/client/api';
import type { Adopt, ExistingStack } from '@/lib/contracts/adoption';
import { environmentArgument, examples, jsonOption, targetArgument } from '../arguments';
import { awsStatusLabel, targetLabel } from '../output/environment';
import { columns, section, table } from '../output/layout';
import { readyLines } from '../output/ready';
import { ago } from '../output/time';
import { reference } from '../parsers';
import { announce } from '../progress/announce';
import { followJob } from '../progress/ending';
import { addConfirmation, goAhead } from '../prompts';
import { remote, type Portal } from '../remote';

export function addAdoption(program: Command): void {
  program
    .command('stacks')
    .summary("List a target's stacks, and which can be adopted")
    .description("List a target's stacks, and which can be adopted (admins)")
    .addArgument(targetArgument())
    .option('--search <text>', 'only those with this in their name')
    .addHelpText('after', examples('stacks sandbox --search billing'))
    .action(remote(listStacks));

  program
    .command('adopt')
    .summary('Make an existing stack an environment')
    .description(
      'Make an existing stack an environment, with its history. It is protected, and never expires.',
    )
    .addArgument(targetArgument())
    .argument('<stack>', "the stack's name or id", reference)
    .option('--name <name>', "the environment's name (default: one made of the stack's)", reference)
    .option(
      '--owner <who>',
      "a person's address or a service account's name (default: you)",
      reference,
    )
    .option('--take-over', 'for a stack of another portal, which no longer runs')
    .option('--no-wait', 'return before its history has been read')
    .addOption(jsonOption('only the final environment'))
    .addHelpText('after', examples('adopt sandbox Billing-Prod --name billing'))
    .action(remote(adopt));

  addConfirmation(program.command('release'), 'release it')
    .summary('Forget an environment, and leave its stacks')
    .description(
      'Forget an environment with its history. Its stacks stay as they are, and no longer expire.',
    )
    .addArgument(environmentArgument())
    .addHelpText('after', examples('release billing'))
    .action(remote(release));
}

async function listStacks({ api, show }: Portal, name: string, { search }: { search?: string }) {
  const stacks = await allPages((cursor) =>
    api.listStacks({ params: { name }, query: { search, cursor } }),
  );
  show(stacks, (all) =>
    all.length === 0
      ? search
        ? 'No stack matches.'
        : 'The target has no stacks.'
      : table(all, {
          name: ({ name }) => name,
          status: ({ status }) => awsStatusLabel(status),
          changed: ({ createdAt, updatedAt }) => ago(updatedAt ?? createdAt),
          adoption: standingOf,
        }),
  );
}

function standingOf({ environment, obstacle, foreign }: ExistingStack): string {
  if (environment) return `belongs to ${environment.name}`;
  return obstacle ?? (foreign ? "another portal's, so it needs --take-over" : 'can be adopted');
}

async function adopt(
  portal: Portal,
  target: string,
  stack: string,
  { name, owner, takeOver, wait }: Omit<Adopt, 'stack'> & { wait: boolean },
) {
  const body = { stack, name, owner, takeOver };
  const started = await portal.api.adoptStack({ params: { name: target }, body });
  announce(portal, `Adopting ${stack} on ${targetLabel(started)} as ${started.name}.`);
  await followJob(portal, started, wait, (adopted) =>
    readyLines(adopted, portal.baseUrl, {
      headline: `${adopted.name} is adopted, and belongs to ${adopted.owner.name}.`,
    }),
  );
}

async function release({ api, show }: Portal, ref: string, { yes }: { yes?: boolean }) {
  const found = await api.getEnvironment({ params: { ref } });
  const question = `Release ${found.name} on ${targetLabel(found)}, owned by ${found.owner.name}? The portal forgets its history and secrets. Its stacks stay, and never expire.`;
  if (!yes && !(await goAhead(question, 'Nothing was released.'))) return;
  show(await api.releaseEnvironment({ params: { ref: found.id } }), ({ name, stacks }) => [
    `${name} is released.`,
    ...section('Still in the account', columns(stacks.map((stack) => [stack.name, stack.stackId]))),
  ]);
}
