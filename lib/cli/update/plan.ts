import type { Command } from 'commander';
import type { Preview } from '@/lib/contracts/updates';
import { canRelaunch } from '@/lib/domain/lifecycle/status';
import { normalizeName } from '@/lib/domain/names';
import { EXIT_CODES } from '../exit';
import { prepareFromOptions } from '../launch/request';
import { warnIfNotBooked } from '../launch/timing';
import { causeLines } from '../output/job';
import { applyCommand, previewLines } from '../output/preview';
import { warn } from '../output/print';
import { harmless, indent } from '../output/text';
import { fromNow } from '../output/time';
import type { Portal } from '../remote';
import { settledPreview } from './previews';

export async function plan(portal: Portal, typed: string, command: Command): Promise<void> {
  const { api, show } = portal;
  const ref = normalizeName(typed);
  const { request, subject } = await prepareFromOptions(portal, ref, command);
  const preview = await settledPreview(api, request.params.ref, await api.createPreview(request));
  if (subject.existing && !canRelaunch(subject.existing)) warnIfNotBooked(ref, command.opts());
  if (preview.status === 'ready')
    return show(preview, (safe) => [...previewLines(safe), ...nextStep(safe, ref, command)]);

  process.exitCode = EXIT_CODES.failure;
  warn(failureLines(harmless(preview)));
  show(preview, () => []);
}

export function failureLines({ cause }: Preview): string[] {
  return cause
    ? ['AWS could not work the changes out.', ...causeLines(cause).map(indent)]
    : ['The preview was overtaken by another, or by a change to the environment. Ask again.'];
}

function nextStep(preview: Preview, ref: string, command: Command): string[] {
  const { id, action, lapsesAt } = preview;
  if (action === 'none') return [];
  const how = command.name() === 'plan' ? 'with "up" for "plan"' : 'without --dry-run';
  if (!id)
    return [`To ${action === 'create' ? 'launch' : 'change'} it, run the same command ${how}.`];
  return [
    `To apply exactly this, run: ${applyCommand(preview, ref)}`,
    ...(lapsesAt ? [`The preview lapses ${fromNow(lapsesAt)}.`] : []),
  ];
}
