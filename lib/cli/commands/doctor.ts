import type { Command } from 'commander';
import { examples, jsonOption } from '../arguments';
import { examine } from '../doctor/examine';
import { followLaunchCheck } from '../doctor/follow';
import { describeChecks, describeLaunchCheck } from '../doctor/report';
import { EXIT_CODES } from '../exit';
import { print, printJson, warn } from '../output/print';
import { harmless } from '../output/text';
import { reference } from '../parsers';
import { reporting } from '../remote';

interface Options {
  target?: string;
  launch?: boolean;
  json?: boolean;
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .summary('Check the set-up, or try a target with a real launch')
    .description(
      'Check the database, key, address, clocks, workers, targets, channels and sign-in, and give a remedy for each fault. Exits with 1 if a check fails.',
    )
    .option('--target <name>', 'check only this target, and its permissions too', reference)
    .option('--launch', 'run free stacks there through launch, update, failure and teardown')
    .addOption(jsonOption('the report'))
    .hook('preAction', (command) => {
      const { launch, target } = command.opts<Options>();
      if (launch && !target) command.error('error: --launch needs --target');
    })
    .addHelpText('after', examples('doctor', 'doctor --target sandbox --launch'))
    .action(reporting(doctor));
}

async function doctor({ target, launch, json }: Options): Promise<void> {
  const { checks, api } = await examine(target);
  if (!json) print(describeChecks(harmless(checks)));
  const faults = checks.filter(({ outcome }) => outcome === 'failed');
  const hasWorker = !faults.some(({ area }) => area === 'workers');
  const launchCheck =
    launch && target && api && hasWorker ? await followLaunchCheck(api, target) : undefined;
  if (launch && !launchCheck) warn('Nothing was launched, since that takes a running worker.');

  const ok = faults.length === 0 && (!launch || launchCheck?.status === 'passed');
  if (!ok) process.exitCode ??= EXIT_CODES.failure;
  if (json) printJson({ ok, checks, launchCheck });
  else if (launchCheck) print(describeLaunchCheck(harmless(launchCheck)));
}
