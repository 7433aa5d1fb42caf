import type { Blueprint } from '@/lib/contracts/blueprints';
import type { Rehearsal, RehearsalSettings } from '@/lib/contracts/rehearsals';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { isOpen } from '@/lib/domain/rehearsal/run';
import {
  failureTitle,
  heldSentence,
  requirementOf,
  resultsOf,
  triggerLabel,
} from '@/lib/domain/rehearsal/wording';
import { targetLabel } from './environment';
import { causeLines } from './job';
import { columns, fields, section, table } from './layout';
import { color } from './print';
import { ago, fromNow } from './time';

function statusOf({ status }: Rehearsal): string {
  if (status === 'passed') return color.green(status);
  return status === 'failed' ? color.red(status) : status.replace('_', ' ');
}

export function headline(run: Rehearsal): string {
  const { number, blueprint, version } = run;
  return `Rehearsal ${number} of ${blueprint}, version ${version}, on ${targetLabel(run)}: ${statusOf(run)}.`;
}

export function describeRehearsal(run: Rehearsal): string[] {
  const { failure, leftovers } = run;
  const refusal = failure?.failedAt === 'start' && failure.cause;
  return [
    headline(run),
    ...fields([
      ['Asked', `${ago(run.createdAt)}, ${triggerLabel(run)}`],
      ['Found', resultsOf(run).join(', ') || null],
      ['Note', run.note],
      ['Environment', run.environmentId],
    ]),
    ...(failure
      ? section(
          failureTitle(failure),
          refusal
            ? fields([
                ['Reason', refusal.reason],
                ['Hint', refusal.hint],
              ])
            : causeLines(failure.cause),
        )
      : []),
    ...section('Output', failure?.output?.trimEnd().split('\n') ?? []),
    ...section(
      'Left behind',
      columns(
        leftovers.map((line) => [
          line.outcome,
          pathOf(line),
          line.resourceType,
          line.physicalId,
          line.note ?? '',
        ]),
      ),
    ),
  ];
}

export function describeRehearsals(runs: Rehearsal[]): string | string[] {
  if (runs.length === 0) return 'It has not been rehearsed yet.';
  return table(runs, {
    number: ({ number }) => `${number}`,
    version: ({ version }) => `${version}`,
    status: statusOf,
    target: targetLabel,
    trigger: ({ trigger }) => trigger,
    asked: ({ createdAt }) => ago(createdAt),
    result: (run) =>
      run.failure ? failureTitle(run.failure) : (run.note ?? resultsOf(run).join(', ')),
  });
}

export function describeSettings(settings: RehearsalSettings): string[] {
  const { inputs, nightlyAt, timeZone, nextAt } = settings;
  const values = Object.entries(inputs).map(([name, value]) => `${name}=${value}`);
  return fields([
    ['Blueprint', settings.blueprint],
    ['Target', targetLabel(settings) + (settings.targetRemoved ? ', which has been removed' : '')],
    ['Preset', settings.preset],
    ['Inputs', values.join('\n') || null],
    ['New versions', requirementOf(settings)],
    ['Nightly', nextAt ? `${nightlyAt} ${timeZone}, next ${fromNow(nextAt)}` : 'No'],
  ]);
}

/** What to say in place of "published", if the version that was sent is held back. */
export function heldLines({
  slug,
  version,
  held,
  currentVersion,
}: Blueprint): string[] | undefined {
  if (held?.version !== version) return undefined;
  return [
    heldSentence(held, currentVersion),
    isOpen(held)
      ? `Wait for it with: stacklease rehearsal show ${slug} ${held.rehearsal} --wait`
      : `Try it again with: stacklease rehearsal run ${slug}`,
  ];
}

export function summaryLine({ version, rehearsal }: Blueprint): string | null {
  if (!rehearsal) return null;
  const { passed, failed } = rehearsal;
  const when = ({ at, simulated }: { at: string; simulated: boolean }) =>
    ago(at) + (simulated ? ' (Simulated)' : '');
  const other = passed && passed.version !== version ? `version ${passed.version} ` : '';
  const parts = [
    ...(failed ? [color.red(`failed ${when(failed)}`)] : []),
    ...(passed
      ? [[`${other}passed ${when(passed)}`, ...resultsOf({ ...passed, probes: 0 })].join(', ')]
      : []),
  ];
  return parts.join('; ') || 'none yet';
}
