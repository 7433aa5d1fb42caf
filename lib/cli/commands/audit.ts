import { once } from 'node:events';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { Option, type Command } from 'commander';
import { ownTimeZone } from '@/lib/client/bookings';
import {
  AUDIT_FORMATS,
  type AuditEntry,
  type AuditFilter,
  type AuditFormat,
} from '@/lib/contracts/audit';
import { MAX_PAGE_SIZE } from '@/lib/contracts/common';
import { AUDIT_OUTCOMES } from '@/lib/domain/audit/actions';
import { changesOf, changeText } from '@/lib/domain/audit/changes';
import { examples, jsonOption } from '../arguments';
import { table } from '../output/layout';
import { escapeControls } from '../output/text';
import { localTime } from '../output/time';
import { reference, wholeNumber } from '../parsers';
import { remote, type Portal } from '../remote';

type Options = AuditFilter & { limit: number; long?: boolean; export?: AuditFormat };

export function addAudit(program: Command): void {
  program
    .command('audit')
    .description('Search who did what and who was refused, newest first')
    .option('--search <words>', 'words that are all in the entry', reference)
    .option('--actor <who>', 'an address, a name or an id', reference)
    .option('--token <token>', 'the name or id of the token that was used', reference)
    .option('--action <action>', 'an action, or how it starts', reference)
    .option('--subject <name>', 'the name or id of what was acted on', reference)
    .addOption(new Option('--outcome <outcome>', 'only these').choices(AUDIT_OUTCOMES))
    .option('--since <when>', 'a day, a time, or how long ago, such as 7d')
    .option('--until <when>', 'likewise; a day is included')
    .option('--time-zone <zone>', "of those days and times (default: this machine's)")
    .option('--limit <number>', 'how many entries', wholeNumber(1), 50)
    .option('--long', 'print each as a sentence, with its address, token and changes')
    .addOption(
      new Option('--export <format>', 'print all that match, for a file')
        .choices(AUDIT_FORMATS)
        .conflicts(['limit', 'long', 'json']),
    )
    .addOption(
      new Option('--csv', 'the same as --export csv')
        .implies({ export: 'csv' })
        .conflicts(['limit', 'long', 'json']),
    )
    .addOption(jsonOption('the entries, with their details,'))
    .addHelpText(
      'after',
      examples(
        'audit --action environment.reveal --subject demo --long',
        'audit --actor ada@example.com --since 7d --limit 200',
        'audit --outcome refused',
        'audit --since 2026-01-01 --until 2026-03-31 --export csv > audit.csv',
      ),
    )
    .action(remote(audit));
}

async function audit(portal: Portal, options: Options) {
  const { limit, long, search, actor, token, action, subject, outcome, since, until } = options;
  const ownZone = since || until ? ownTimeZone() : undefined;
  const timeZone = options.timeZone ?? ownZone;
  const filter = { search, actor, token, action, subject, outcome, since, until, timeZone };
  if (options.export) return printExport(portal, options.export, filter);

  const entries: AuditEntry[] = [];
  let cursor: string | undefined;
  do {
    const query = { ...filter, cursor, limit: Math.min(MAX_PAGE_SIZE, limit - entries.length) };
    const page = await portal.api.listAudit({ query });
    entries.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor && entries.length < limit);

  portal.show(entries, (all) => {
    if (all.length === 0) return 'No entry matches.';
    return long ? all.flatMap(inFull) : inBrief(all);
  });
}

function inBrief(entries: AuditEntry[]) {
  return table(entries, {
    time: ({ at }) => localTime(at),
    actor: ({ actor }) => actor.name,
    via: ({ via }) => via,
    action: ({ action }) => action,
    subject: ({ subject }) => subject.name,
  });
}

function inFull({ at, summary, actor, via, token, address, details }: AuditEntry): string[] {
  const how = [
    actor.handle,
    `by ${via}`,
    token && `${token.name} (${token.id})`,
    address && `from ${address}`,
  ];
  const guardrails = Array.isArray(details.guardrails) ? details.guardrails.map(String) : [];
  const notes = [
    how.filter(Boolean).join(' '),
    ...guardrails,
    ...changesOf(details).map(changeText),
  ];
  // Text from outside must not pass for an entry of its own.
  const unbroken = (text: string) => text.replaceAll('\n', ' ');
  return [`${localTime(at)}  ${summary}`, ...notes.map((note) => `    ${note}`)].map(unbroken);
}

async function printExport({ api }: Portal, format: AuditFormat, query: AuditFilter) {
  const answer = await (format === 'csv' ? api.exportAuditCsv : api.exportAuditLines)({ query });
  const { stdout } = process;
  for await (const text of Readable.fromWeb(answer.body as ReadableStream, {
    encoding: 'utf8',
  }) as AsyncIterable<string>) {
    const shown = stdout.isTTY ? escapeControls(text.replaceAll('\r', '')) : text;
    if (!stdout.write(shown)) await once(stdout, 'drain');
  }
}
