import type { Command } from 'commander';
import type { Host } from '@/lib/contracts/hosts';
import { optionList, sshOptionsOf } from '@/lib/domain/hosts/inventory';
import { closestName, readAlike } from '@/lib/domain/spelling';
import { environmentArgument, examples, jsonOption } from '../arguments';
import { readHosts } from '../hand-off/hosts';
import { saveKeyFiles } from '../hand-off/key-files';
import { runProgram } from '../hand-off/run-program';
import { printJson, warn } from '../output/print';
import { harmless } from '../output/text';
import { refusal } from '../problems';
import { remote, type Portal } from '../remote';

export function addSsh(program: Command): void {
  program
    .command('ssh')
    .summary("Log in to one of an environment's hosts")
    .description("Log in to one of an environment's hosts, with the right user and key")
    .usage('[options] <name> [host] [-- command...]')
    .addArgument(environmentArgument())
    .argument('[words...]', 'the host, unless there is only one, and after -- a command for it')
    .option('--user <login>', 'another user than the usual one')
    .addOption(jsonOption('the ssh command, instead of running it,'))
    .addHelpText('after', examples('ssh demo Node2', 'ssh demo Broker -- uptime'))
    .action(remote(logIn));
}

async function logIn(portal: Portal, ref: string, words: string[], { user }: { user?: string }) {
  const { environment, hosts } = await readHosts(portal, ref);
  const dashes = process.argv.indexOf('--');
  const namesHost = dashes < 0 || words.length > process.argv.length - dashes - 1;
  const host = chosenHost(hosts, namesHost ? words[0] : undefined);
  if (environment.simulated)
    throw refusal(
      'conflict',
      `The environment ${environment.name} is simulated, so there is no host to log in to.`,
    );
  if (!host.address) {
    const advice =
      environment.status === 'asleep'
        ? ` Start it with "stacklease wake ${environment.name}".`
        : '';
    throw refusal(
      'conflict',
      `${host.name} is ${host.state}, and has no address to reach.${advice}`,
    );
  }
  if (!host.hasOwnKey)
    warn(
      harmless(
        host.keyName
          ? `${host.name} takes the key pair ${host.keyName}, which ssh must find by itself.`
          : `${host.name} has no key pair, so it may not let you in.`,
      ),
    );

  const options = optionList(sshOptionsOf(host, await saveKeyFiles(portal, environment.id, hosts)));
  const args = [
    ...options.flatMap((option) => ['-o', option]),
    ...['-p', String(host.port), '-l', user ?? host.user, '--', host.address],
    ...words.slice(namesHost ? 1 : 0),
  ];
  if (portal.json) return printJson({ command: 'ssh', args });
  await runProgram('ssh', args);
}

function chosenHost(hosts: Host[], typed: string | undefined): Host {
  const names = hosts.map(({ name }) => name);
  const alike = hosts.filter(
    ({ name }) =>
      typed === undefined ||
      readAlike(name, typed) ||
      readAlike(name.split('.').at(-1) ?? '', typed),
  );
  const chosen =
    hosts.find(({ name }) => name === typed) ?? (alike.length === 1 ? alike[0] : undefined);
  if (chosen) return chosen;
  const meant = typed && closestName(typed, names);
  const lack = alike.length > 1 ? 'Say which host.' : `There is no host called ${typed}.`;
  throw refusal(
    'not_found',
    `${lack} ${meant ? `Did you mean ${meant}?` : `There are ${names.join(', ')}.`}`,
  );
}
