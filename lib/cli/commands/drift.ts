import { Option, type Command } from 'commander';
import { environmentArgument, examples } from '../arguments';
import { EXIT_CODES } from '../exit';
import { driftLines } from '../output/drift';
import { targetLabel } from '../output/environment';
import { harmless } from '../output/text';
import { announce } from '../progress/announce';
import { poll } from '../progress/poll';
import { remote, type Portal } from '../remote';

interface Options {
  last?: boolean;
  failOnDrift?: boolean;
  wait: boolean;
}

export function addDrift(program: Command): void {
  program
    .command('drift')
    .summary("Compare an environment's resources with their templates")
    .description(
      "Compare an environment's resources with their templates, and print what is expected against what is there, and what could not be checked.",
    )
    .addArgument(environmentArgument())
    .option('--last', 'print the latest check, and start none')
    .option('--fail-on-drift', 'exit with 1 if anything has drifted')
    .addOption(new Option('--no-wait', 'return once the check has begun').conflicts('failOnDrift'))
    .addHelpText('after', examples('drift demo', 'drift demo --fail-on-drift --json'))
    .action(remote(checkDrift));
}

async function checkDrift(portal: Portal, ref: string, { last, failOnDrift, wait }: Options) {
  const { api, show } = portal;
  const environment = await api.getEnvironment({ params: { ref } });
  const request = { params: { ref: environment.id } };
  const subject = `${environment.name} on ${targetLabel(environment)}`;
  const first = await (last ? api.getDrift(request) : api.checkDrift(request));
  if (wait && first.status === 'checking') announce(portal, `Checking ${subject} for drift.`);
  const drift = await poll(
    first,
    ({ status }) => wait && status === 'checking',
    () => api.getDrift(request),
  );
  if (failOnDrift && drift.status === 'drifted') process.exitCode = EXIT_CODES.failure;
  show(drift, (safe) => driftLines(safe, harmless(subject)));
}
