import { Option, type Command } from 'commander';
import { countDown, timeLeftLabel } from '@/lib/client/timeline';
import { MAX_PAGE_SIZE } from '@/lib/contracts/common';
import { JOB_FILTERS, type JobListQuery, type ListedJob } from '@/lib/contracts/jobs';
import { duration } from '@/lib/domain/duration';
import { culpritOf } from '@/lib/domain/lifecycle/cause';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { examples } from '../arguments';
import { targetLabel } from '../output/environment';
import { table } from '../output/layout';
import { color } from '../output/print';
import { ago } from '../output/time';
import { wholeNumber } from '../parsers';
import { remote } from '../remote';

export function addJobs(program: Command): void {
  program
    .command('jobs')
    .summary('List launches, updates, teardowns and other jobs')
    .description(
      'List the latest jobs of the environments that you may see, with their place in the queue and their attempts.',
    )
    .addOption(new Option('--status <status>', 'only those with this status').choices(JOB_FILTERS))
    .option('--limit <number>', 'how many', wholeNumber(1, MAX_PAGE_SIZE), 50)
    .addHelpText('after', examples('jobs --status active'))
    .action(
      remote(async ({ api, show }, { status, limit }: JobListQuery) => {
        show((await api.listJobs({ query: { status, limit } })).items, describe);
      }),
    );
}

function describe(jobs: ListedJob[]) {
  if (jobs.length === 0) return 'There are no such jobs.';
  return table(jobs, {
    environment: ({ environment }) => environment.name,
    job: ({ number, kind, action }) => `${number} ${kind}${action ? ` ${action.name}` : ''}`,
    status: ({ status }) => status,
    target: targetLabel,
    attempts: ({ attempts }) => `${attempts}`,
    time: ({ createdAt, finishedAt }) =>
      duration((finishedAt ? Date.parse(finishedAt) : Date.now()) - Date.parse(createdAt)),
    asked: ({ createdAt, requestedBy }) => `${ago(createdAt)} by ${requestedBy.name}`,
    note: noteOf,
  });
}

function noteOf(job: ListedJob): string {
  const { lostContact, stalls, cause, queuePosition } = job;
  if (job.status === 'awaiting_confirmation') return color.yellow('waits for a yes');
  if (lostContact) return color.yellow('lost contact');
  if (stalls.length > 0) return color.yellow(`stalled: ${stalls.map(pathOf).join(', ')}`);
  if (cause) return [culpritOf(cause), cause.kind.replaceAll('_', ' ')].filter(Boolean).join(': ');
  return queuePosition
    ? `number ${queuePosition} in line`
    : (timeLeftLabel(job, countDown(job, 0).leftMs) ?? '');
}
