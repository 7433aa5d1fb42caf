import type { LaunchCheck, LaunchCheckLine } from '@/lib/contracts/check-up';
import { AREAS, summaryOf, type Check } from '@/lib/domain/check-up/check';
import {
  ASSUMPTION_WORDS,
  LAUNCH_CHECK_STATUSES,
  ONLY_AWS_CONFIRMS,
  STAGE_WORDS,
} from '@/lib/domain/check-up/launch-check';
import { targetLabel } from '../output/environment';
import { columns, section } from '../output/layout';
import { color } from '../output/print';

const TONES = { passed: color.green, warning: color.yellow, failed: color.red };

export function describeChecks(checks: Check[]): string[] {
  const rows = checks.flatMap(({ area, outcome, message, remedy }) => [
    [TONES[outcome](outcome), AREAS[area], message],
    ...(remedy ? [['', '', `Remedy: ${remedy}`]] : []),
  ]);
  const { outcome, text } = summaryOf(checks);
  return [...columns(rows), '', TONES[outcome](`${text}.`)];
}

export function describeLaunchCheck(check: LaunchCheck): string[] {
  const { status, stages, assumptions, error, remaining, simulated } = check;
  const tone = status === 'passed' || status === 'failed' ? TONES[status] : color.yellow;
  return [
    ...section(`Stages on ${targetLabel(check)}`, linesOf(stages, STAGE_WORDS)),
    ...section('Assumptions about AWS', linesOf(assumptions, ASSUMPTION_WORDS)),
    ...section('Could not be deleted, so delete these in the AWS console', remaining),
    '',
    tone([`${LAUNCH_CHECK_STATUSES[status]}.`, error].filter(Boolean).join(' ')),
    ...(simulated ? [ONLY_AWS_CONFIRMS] : []),
  ];
}

function linesOf(lines: LaunchCheckLine[], words: typeof STAGE_WORDS): string[] {
  return columns(
    lines.flatMap(({ result, title, detail }) => {
      const tone = result === 'held' ? color.green : result === 'not_held' ? color.red : color.dim;
      return [[tone(words[result]), title], ...(detail ? [['', color.dim(`  ${detail}`)]] : [])];
    }),
  );
}
