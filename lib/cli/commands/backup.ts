import { Option, type Command } from 'commander';
import { ApiError } from '@/lib/client/error';
import type { BackedUp } from '@/lib/server/launcher/back-up';
import type { Restored, RestoreOptions } from '@/lib/server/launcher/restore';
import { examples, jsonOption } from '../arguments';
import { openToRead, PIPE, writeWhole } from '../backup-file';
import { print, printJson } from '../output/print';
import { harmless } from '../output/text';
import { ago } from '../output/time';
import { refusal } from '../problems';
import { reporting } from '../remote';

const WHERE = "Run it on the portal's machine, with the portal's settings. It needs no token.";

export function addBackup(program: Command): void {
  program
    .command('backup')
    .summary("Write the portal's database to a file")
    .description(`Write one snapshot of the database to a file, while the portal runs. ${WHERE}`)
    .argument('<file>', `the file to make, or ${PIPE} for stdout`)
    .option('--overwrite', 'replace the file, once the new one is whole')
    .addOption(new Option('--force').implies({ overwrite: true }).hideHelp())
    .addOption(jsonOption('what was written'))
    .addHelpText(
      'after',
      examples('backup monday.backup', 'backup - | aws s3 cp - s3://backups/monday.backup'),
    )
    .action(reporting(backUpTo));

  program
    .command('restore')
    .summary('Put a backup into the database')
    .description(
      `Put a backup into the database, all or nothing, and hold expiry. Stop the portal first. ${WHERE}`,
    )
    .argument('<file>', `the backup, or ${PIPE} for stdin`)
    .option('--replace', 'delete the portal that the database holds')
    .option('--force', 'go on although others are connected to the Postgres server')
    .addOption(jsonOption('what was restored'))
    .addHelpText('after', examples('restore monday.backup', 'restore monday.backup --replace'))
    .action(reporting(restoreFrom));
}

async function backUpTo(path: string, options: { overwrite?: boolean; json?: boolean }) {
  const { backUp } = await import('@/lib/server/launcher/back-up');
  const made = await writeWhole(path, options.overwrite ?? false, backUp).catch(asRefusal);
  const report = options.json ? JSON.stringify(made, null, 2) : describeBackup(path, made);
  print(report, path === PIPE ? process.stderr : process.stdout);
}

async function restoreFrom(path: string, options: RestoreOptions & { json?: boolean }) {
  const { restore } = await import('@/lib/server/launcher/restore');
  const restored = await restore(await openToRead(path), options).catch(asRefusal);
  if (options.json) printJson(restored);
  else print(describeRestore(harmless(restored)));
}

/** So that --json has a problem to print. */
function asRefusal(error: Error): never {
  throw error instanceof ApiError ? error : refusal('conflict', error.message);
}

function amount({ rows, tables }: { rows: number; tables: number }): string {
  return `${rows.toLocaleString('en')} rows of ${tables} tables`;
}

function describeBackup(path: string, made: BackedUp): string[] {
  const secret = made.secretFile ? `the file ${made.secretFile}` : 'STACKLEASE_SECRET';
  return [
    `Backed up ${amount(made)}${path === PIPE ? '' : ` to ${path}`}.`,
    `It does not hold the key ${made.keyId}, which a restore needs. Keep ${secret} too, in another place.`,
  ];
}

function describeRestore(restored: Restored): string[] {
  const { madeAt, upgrades, leftOut } = restored;
  return [
    `Restored ${amount(restored)}, from a backup made ${ago(madeAt)}.`,
    ...(upgrades.length > 0 ? [`Upgraded through ${upgrades.join(', ')}.`] : []),
    ...(leftOut.length > 0 ? [`Left out, as not Stacklease's: ${leftOut.join(', ')}.`] : []),
    '',
    'Expiry is on hold, since the backup lacks whatever was launched or extended after it.',
    'Start the portal, run "stacklease reconcile", and then "stacklease expiry resume".',
  ];
}
