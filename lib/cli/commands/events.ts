import { Option, type Command } from 'commander';
import { allPages } from '@/lib/client/api';
import { followEnvironment } from '@/lib/client/streams';
import { MAX_PAGE_SIZE } from '@/lib/contracts/common';
import type { Environment, EnvironmentEvent, EventFilterQuery } from '@/lib/contracts/environments';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import { EVENT_CLASSES, eventMatcher } from '@/lib/domain/timeline/event-filter';
import { environmentArgument, examples, jobOption, jsonOption } from '../arguments';
import { printCsv } from '../output/csv';
import { eventLine, targetLabel } from '../output/environment';
import { chartLines, forecastLine, verdictLines } from '../output/job';
import { isTerminal, print, printJsonLine } from '../output/print';
import { harmless } from '../output/text';
import { localTime } from '../output/time';
import { reference } from '../parsers';
import { noticePrinter } from '../progress/printers';
import { remote, type Portal } from '../remote';

type Options = EventFilterQuery & { follow?: boolean; csv?: boolean };

export function addEvents(program: Command): void {
  program
    .command('events')
    .alias('logs')
    .summary("Print an environment's events, oldest first")
    .description(
      "Print an environment's events, oldest first, and then the job's forecast or cause. A terminal also gets its bars.",
    )
    .addArgument(environmentArgument())
    .addOption(jobOption('only those of this job').conflicts('follow'))
    .option('--resource <id>', 'only those of this resource, such as App.Server', reference)
    .addOption(new Option('--status <status>', 'only those of this kind').choices(EVENT_CLASSES))
    .option('--search <words>', 'only those with these words')
    .option('-f, --follow', 'keep printing until the job ends')
    .addOption(new Option('--csv', 'print the events as CSV').conflicts(['json', 'follow']))
    .addOption(jsonOption('the events (with --follow, one a line)'))
    .addHelpText(
      'after',
      examples(
        'events demo --follow',
        'events demo --status failed',
        'events demo --csv > events.csv',
      ),
    )
    .action(remote(printEvents));
}

async function printEvents(
  portal: Portal,
  ref: string,
  { follow, csv, job, resource, status, search }: Options,
) {
  const { api, json, show } = portal;
  const environment = await api.getEnvironment({ params: { ref } });
  const [params, query] = [{ ref: environment.id }, { job, resource, status, search }];
  if (csv) return printCsv(await api.downloadEvents({ params, query }));

  if (!json) print(harmless(`Events of ${environment.name} on ${targetLabel(environment)}`));
  if (follow) await followEvents(portal, environment, query);
  else {
    const events = await allPages((cursor) =>
      api.listEvents({ params, query: { ...query, cursor, limit: MAX_PAGE_SIZE } }),
    );
    show(events, (all) => all.map(datedLine));
  }
  if (json) return;
  const timeline = harmless(await api.getTimeline({ params, query: { job } }));
  print([...(isTerminal(process.stdout) ? chartLines(timeline) : []), ...verdictLines(timeline)]);
}

function followEvents(
  { api, json }: Portal,
  { id, job }: Environment,
  filter: EventFilterQuery,
): Promise<void> {
  const following = new AbortController();
  const notices = noticePrinter(process.stderr);
  const matches = eventMatcher(filter);
  if (!json) print(forecastLine(job) ?? []);
  return followEnvironment(api, {
    id,
    signal: following.signal,
    onConnection: notices.onConnection,
    onEvent(event) {
      if (!matches(event)) return;
      if (json) printJsonLine(event);
      else print(datedLine(harmless(event)));
    },
    onEnvironment(environment) {
      if (isActiveJob(environment.job)) notices.onEnvironment(harmless(environment));
      else following.abort();
    },
  });
}

function datedLine(event: EnvironmentEvent): string {
  return eventLine(localTime(event.at), event);
}
