import { InvalidArgumentError, type Command } from 'commander';
import type { Scan, ScannedResource, TagFilter } from '@/lib/contracts/adoption';
import { examples, jsonOption, targetArgument } from '../arguments';
import { splitAssignment } from '../launch/given-inputs';
import { newDraftLines } from '../output/blueprint';
import { table } from '../output/layout';
import { warn } from '../output/print';
import { harmless, oneLine } from '../output/text';
import { ago } from '../output/time';
import { addReference, reference } from '../parsers';
import { refusal } from '../problems';
import { announce } from '../progress/announce';
import { poll } from '../progress/poll';
import { remote, type Portal } from '../remote';

interface Options {
  tag?: TagFilter;
  fresh?: boolean;
  draft?: string;
  resource?: string[];
}

export function addScan(program: Command): void {
  program
    .command('scan')
    .summary('Draft a blueprint of resources that are in no stack')
    .description(
      "Scan a target with CloudFormation's IaC generator, list the resources that have a tag and are in no stack, and make a draft blueprint of them. AWS allows few scans a day, so the latest is used if there is one.",
    )
    .addArgument(targetArgument())
    .option('--fresh', 'scan again, even if there is a complete scan')
    .option('--tag <key[=value]>', 'list the resources that have this tag', tagFilter)
    .option('--draft <slug>', 'start a draft blueprint from them', reference)
    .option(
      '--resource <identifier>',
      'only this one of them in the draft; may be repeated',
      addReference,
    )
    .addOption(jsonOption('the scan, the resources or the draft'))
    .addHelpText(
      'after',
      examples(
        'scan sandbox --fresh',
        'scan sandbox --tag team=search',
        'scan sandbox --tag team=search --draft search',
      ),
    )
    .hook('preAction', (command) => {
      const { tag, draft, resource } = command.opts<Options>();
      if (draft && !tag) command.error('error: --draft needs --tag, to pick the resources');
      if (resource && !draft) command.error('error: --resource needs --draft');
    })
    .action(remote(scan));
}

function tagFilter(text: string, earlier: TagFilter | undefined): TagFilter {
  if (earlier) throw new InvalidArgumentError('Give only one tag.');
  const [tagKey, tagValue] = splitAssignment(text) ?? [text.trim()];
  if (!tagKey || tagKey.startsWith('='))
    throw new InvalidArgumentError('Write it as Key or Key=value.');
  return { tagKey, tagValue };
}

async function scan(portal: Portal, name: string, { tag, fresh, draft: slug, resource }: Options) {
  const { api, show } = portal;
  const params = { name };
  const complete = await completeScan(portal, name, fresh);
  if (!tag)
    return show(
      complete,
      () => `To list what it found, run: stacklease scan ${harmless(name)} --tag KEY=VALUE`,
    );

  const list = async () => (await api.listScannedResources({ params, query: tag })).items;
  if (!slug) return show(await list(), describeResources);

  const body = { slug, ...tag, resources: resource && idsOf(resource, await list()) };
  announce(portal, 'AWS is writing the template.');
  const generate = () => api.generateDraft({ params, body });
  const generated = await poll(await generate(), ({ draft }) => !draft, generate);
  warn(generated.warnings.map((warning) => `warning: ${oneLine(harmless(warning))}`));
  show(generated, ({ draft }) => (draft ? newDraftLines(draft) : []));
}

async function completeScan(portal: Portal, name: string, fresh = false): Promise<Scan> {
  const read = () => portal.api.getScan({ params: { name } });
  const latest = await read();
  if (latest.status === 'complete' && !fresh) {
    const age = latest.startedAt ? ` from ${ago(latest.startedAt)}` : '';
    announce(portal, `Using the scan of ${name}${age}. Add --fresh to scan again.`);
    return latest;
  }
  const started = await portal.api.startScan({ params: { name } });
  announce(portal, `Scanning ${name}. At AWS that takes some minutes.`);
  const ended = await poll(started, ({ status }) => status === 'running', read);
  if (ended.status !== 'complete')
    throw refusal(
      'aws_refused',
      `The scan of ${name} did not complete. ${ended.reason ?? ''}`.trim(),
    );
  announce(portal, 'The scan is complete.');
  return ended;
}

/** What matches nothing is passed on, for the portal to refuse. */
function idsOf(typed: string[], found: ScannedResource[]): string[] {
  return typed.flatMap((text) => {
    const ids = found.filter(({ identifier }) => identifier === text).map(({ id }) => id);
    return ids.length > 0 ? ids : text;
  });
}

function describeResources(resources: ScannedResource[]): string | string[] {
  if (resources.length === 0) return 'Nothing outside a stack has that tag.';
  return table(resources, {
    type: ({ resourceType }) => resourceType,
    identifier: ({ identifier }) => identifier,
  });
}
