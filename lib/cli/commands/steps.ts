import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { ApiError } from '@/lib/client/error';
import { RUN_LABELS } from '@/lib/client/timeline';
import type { StepOutput, StepRun } from '@/lib/contracts/hosts';
import { environmentArgument, examples, jobOption, jsonOption } from '../arguments';
import { color, print, printJson, printJsonLine } from '../output/print';
import { harmless } from '../output/text';
import { reference } from '../parsers';
import { remote, type Portal } from '../remote';

const FOLLOW_MS = 1000;
const UNENDED = ['waiting', 'connecting', 'running'];

interface Options {
  job?: number;
  step?: string;
  follow?: boolean;
}

export function addSteps(program: Command): void {
  program
    .command('steps')
    .summary('Print what set-up steps and probes have printed')
    .description(
      'Print how each set-up step and probe of a launch, an update or an action went on each host, with its output.',
    )
    .addArgument(environmentArgument())
    .addOption(jobOption('an earlier job (default: the latest)'))
    .option('--step <id>', 'only this one, such as step-2 or step-2.Node1', reference)
    .option('-f, --follow', 'go on printing until they have all ended')
    .addOption(jsonOption('the answer, or with --follow a line for each change,'))
    .addHelpText(
      'after',
      examples('steps demo', 'steps demo --follow', 'steps demo --step step-2.Node1'),
    )
    .action(remote(printSteps));
}

export async function printSteps(portal: Portal, ref: string, { job, step, follow }: Options) {
  const { api, json } = portal;
  const params = { ref: (await api.getEnvironment({ params: { ref } })).id };
  const told = new Map<string, StepOutput>();
  async function readNews(): Promise<boolean> {
    const { items } = await api.listSteps({ params, query: { job } });
    const runs = items.filter((run) => [run.id, run.step].includes(step ?? run.id));
    if (runs.length === 0 && !json)
      print(step ? harmless(`There is no step ${step}.`) : 'That job has no steps or probes.');
    for (const run of runs.filter((each) => isNews(each, told.get(each.id), follow))) {
      const before = told.get(run.id);
      const query = { job, after: before?.outputLength };
      const news = await api.getStepOutput({ params: { ...params, id: run.id }, query });
      told.set(run.id, news);
      if (!json) print(linesOf(harmless(news), before));
      else if (follow) printJsonLine(news);
    }
    return runs.some(({ status }) => UNENDED.includes(status));
  }

  const rideOut = (error: unknown) => {
    if (follow && error instanceof ApiError && error.transient) return true;
    throw error;
  };
  while ((await readNews().catch(rideOut)) && follow) await sleep(FOLLOW_MS);
  if (json && !follow) printJson({ items: [...told.values()], nextCursor: null });
}

function isNews(run: StepRun, before: StepRun | undefined, follow = false): boolean {
  if (!before) return !follow || run.status !== 'waiting';
  return (
    run.status !== before.status ||
    run.outputLength !== before.outputLength ||
    run.note !== before.note
  );
}

function linesOf(
  { id, title, status, note, output }: StepOutput,
  before: StepRun | undefined,
): string[] {
  const prefix = color.dim(`${id} |`);
  const verdict = [RUN_LABELS[status] + '.', note].filter(Boolean).join(' ');
  const isTold = status === before?.status && note === before.note;
  return [
    ...(before ? [] : [`${prefix} ${color.bold(title)}`]),
    ...output
      .split('\n')
      .slice(0, -1)
      .map((line) => `${prefix} ${line}`),
    ...(isTold || (UNENDED.includes(status) && status !== 'waiting' && !note)
      ? []
      : [`${prefix} ${(status === 'failed' ? color.red : color.bold)(verdict)}`]),
  ];
}
