import type { Command } from 'commander';
import { STATE_LABELS, timeOf } from '@/lib/client/timeline';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { Span, SpanDetail, Timeline } from '@/lib/contracts/timeline';
import { precisely } from '@/lib/domain/duration';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import { environmentArgument, examples, jobOption } from '../arguments';
import { EXIT_CODES } from '../exit';
import { targetLabel } from '../output/environment';
import { chartLines, evidenceSections, verdictLines } from '../output/job';
import { fields, section } from '../output/layout';
import { color } from '../output/print';
import { harmless } from '../output/text';
import { reference } from '../parsers';
import { watchJob } from '../progress/watch-job';
import { remote, type Portal } from '../remote';

interface Options {
  job?: number;
  resource?: string;
  follow?: boolean;
}

export function addTimeline(program: Command): void {
  program
    .command('timeline')
    .summary("Show where a job's time went")
    .description("Show a job's bars, critical path and forecast, and its cause if it failed.")
    .addArgument(environmentArgument())
    .addOption(jobOption('an earlier job (default: the latest)'))
    .option('--resource <id>', "one resource's details and template lines", reference)
    .option('-f, --follow', 'first watch the job until it ends')
    .addHelpText('after', examples('timeline demo', 'timeline demo --job 1 --resource App.Server'))
    .action(remote(showTimeline));
}

async function showTimeline(
  portal: Portal,
  ref: string,
  { job: number, resource, follow }: Options,
) {
  const { api, show } = portal;
  const environment = await api.getEnvironment({ params: { ref } });
  const [params, job] = [{ ref: environment.id }, number ?? environment.timelineJob];
  if (follow && job === environment.job.number && isActiveJob(environment.job)) {
    const { outcome } = await watchJob(portal, environment);
    process.exitCode = outcome === 'interrupted' ? EXIT_CODES.interrupted : 0;
  }
  const timeline = await api.getTimeline({ params, query: { job } });
  if (!resource) return show(timeline, (safe) => describe(harmless(environment), safe));

  const detail = await api.getSpan({ params: { ...params, id: resource }, query: { job } });
  const span = timeline.spans.find(({ id }) => id === resource);
  const evidence = timeline.evidence.filter((each) => each.resource === resource);
  show({ ...span, ...detail, evidence }, (safe) => [
    ...(span ? spanFields(harmless(span), safe, Date.parse(timeline.now)) : []),
    ...sourceSection(safe),
    ...evidenceSections(safe),
  ]);
}

function describe(environment: EnvironmentDetail, timeline: Timeline): string[] {
  const { job, jobs, now } = timeline;
  const time = precisely(Date.parse(job.finishedAt ?? now) - Date.parse(job.createdAt));
  const others = jobs
    .filter(({ id }) => id !== job.id)
    .map(({ number, kind, status }) => `${number} (${kind}, ${status})`);
  return [
    `The ${job.kind} of ${color.bold(environment.name)} on ${targetLabel(environment)}: ${job.status}, ${time}`,
    ...chartLines(timeline),
    ...verdictLines(timeline),
    ...(others.length > 0 ? ['', color.dim(`Other jobs, for --job: ${others.join(', ')}`)] : []),
  ];
}

function spanFields(span: Span, { consoleUrl }: SpanDetail, now: number): string[] {
  return fields([
    ['Resource', `${span.id} (${span.resourceType})`],
    ['State', STATE_LABELS[span.state]],
    ['Reason', span.reason],
    ['Time', timeOf(span, now)],
    ['Expected', span.usualSeconds === null ? null : precisely(span.usualSeconds * 1000)],
    ['Waits for', span.needs.join(', ') || null],
    ['Physical id', span.physicalId],
    ['Console', consoleUrl],
  ]);
}

function sourceSection({ source }: SpanDetail): string[] {
  if (!source) return [];
  const numbered = source.text
    .split('\n')
    .map((text, index) => `${color.dim(`${source.line + index}`.padStart(4))} ${text}`);
  return section(`${source.file}:${source.line}`, numbered);
}
