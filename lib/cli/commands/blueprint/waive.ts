import { stat } from 'node:fs/promises';
import type { Command } from 'commander';
import { examples } from '@/lib/cli/arguments';
import { localPath, unreadable } from '@/lib/cli/files';
import { findingLines } from '@/lib/cli/output/problem';
import { reference } from '@/lib/cli/parsers';
import { located, refusal } from '@/lib/cli/problems';
import { remote, type Portal } from '@/lib/cli/remote';
import { isBlocking, type Finding } from '@/lib/domain/finding';
import { counted } from '@/lib/domain/words';

interface WaiveOptions {
  reason: string;
  at?: string;
  all?: boolean;
}

export function addWaive(blueprint: Command): void {
  blueprint
    .command('waive')
    .description("Accept a finding, with a reason, in a folder's blueprint.yaml")
    .argument('<folder>', "the blueprint's folder", localPath)
    .argument('<code>', "the finding's code", reference)
    .requiredOption('--reason <text>', 'why it is acceptable, kept with each version')
    .option(
      '--at <place>',
      'which one: a logical id, a path such as Resources/Bucket, or FILE:LINE',
    )
    .option('--all', 'every finding that matches')
    .addHelpText(
      'after',
      examples('blueprint waive ./search E3002 --at Domain --reason "New in this region"'),
    )
    .action(remote(waive));
}

async function waive({ api, show }: Portal, folder: string, code: string, options: WaiveOptions) {
  if (!options.reason.trim()) throw refusal('invalid_input', '--reason needs a few words.');
  if (!(await stat(folder).catch(unreadable(folder))).isDirectory())
    throw refusal('invalid_input', 'A waiver goes into blueprint.yaml, so name a folder.');
  const { readLocalBlueprint } = await import('@/lib/cli/local-blueprint');
  const { writeBlueprint } = await import('@/lib/cli/write-blueprint');
  const { canBeWaived } = await import('@/lib/domain/checks/waivers');
  const { withWaiver } = await import('@/lib/domain/checks/add-waiver');
  const { readBlueprint } = await import('@/lib/domain/blueprint/files');

  const { files, pathOf } = await readLocalBlueprint(folder);
  const { findings } = await api.validate({ body: { files } });
  const chosen = choose(findings.filter(canBeWaived), code, options, pathOf);
  // One waiver covers all the findings of its code at its place.
  const places = new Map(chosen.map((each) => [`${each.file}:${each.path}`, each]));
  const edited = [...places.values()].reduce(
    (sofar, finding) => withWaiver(sofar, finding, options.reason),
    files,
  );
  const fault = readBlueprint(edited).findings?.find(isBlocking);
  if (fault) throw refusal('invalid_input', `The waiver was not written. ${fault.message}`);

  const { written } = await writeBlueprint(folder, edited, { force: true });
  show({ file: pathOf(written[0]), waived: located(chosen, pathOf) }, ({ file, waived }) => [
    ...findingLines(waived),
    `Waived ${counted(waived.length, 'finding')} in ${file}. It counts from the next push.`,
  ]);
}

function choose(
  open: Finding[],
  code: string,
  { at, all }: WaiveOptions,
  pathOf: (file: string) => string,
): Finding[] {
  const isAt = ({ file = '', line, path }: Finding) =>
    !at ||
    `/${path}/`.includes(`/${at}/`) ||
    [file, pathOf(file)].some((name) => at === name || at === `${name}:${line}`);
  const matching = open.filter(
    (each) => each.code.toLowerCase() === code.toLowerCase() && isAt(each),
  );
  if (matching.length === 0) {
    const codes = [...new Set(open.map((each) => each.code))].join(', ');
    throw refusal(
      'not_found',
      `No ${code} finding${at ? ` at ${at}` : ''} is open to a waiver.${codes && ` These are: ${codes}.`}`,
    );
  }
  if (matching.length === 1 || all) return matching;
  const detail = `${matching.length} findings match. Pick one with --at, or add --all.`;
  throw refusal('invalid_input', detail, located(matching, pathOf));
}
