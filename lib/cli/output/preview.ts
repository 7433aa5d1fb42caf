import type { Preview } from '@/lib/contracts/updates';
import { fewOf } from '@/lib/domain/collections';
import { roughly } from '@/lib/domain/duration';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { leafChanges, type Change, type PropertyChange } from '@/lib/domain/update/changes';
import { diffValues, isLong } from '@/lib/domain/update/value-diff';
import { costChangeLines } from './cost';
import { diffLine } from './diff';
import { columns, section } from './layout';
import { color } from './print';
import { indent, oneLine } from './text';

const ACTIONS = {
  add: ['+ add', 'green'],
  modify: ['~ change', 'cyan'],
  replace: ['! replace', 'yellow'],
  remove: ['- remove', 'red'],
} as const;

const REPLACES = { never: '', conditionally: 'may replace it', always: 'replaces it' };

export function previewLines(preview: Preview): string[] {
  const { action, inputs, steps, notes, summary, expectedSeconds } = preview;
  if (action === 'none') return [headline(preview)];
  const changes = leafChanges(preview.changes);
  const time = expectedSeconds ? ` It should take about ${roughly(expectedSeconds * 1000)}.` : '';
  return [
    color.bold(headline(preview)),
    ...section(
      'Inputs',
      columns(
        inputs.map(({ name, before, after, note }) => [
          name,
          transition(before, after),
          color.dim(note ?? ''),
        ]),
      ),
    ),
    ...section('Resources', changeLines(changes)),
    ...section('Estimated cost', costChangeLines(preview.cost)),
    ...section('Stacks', stackLines(preview)),
    ...section(
      'Afterwards',
      columns(
        steps.map(({ title, hosts }) => [title, hosts.length > 0 ? `on ${hosts.join(', ')}` : '']),
      ),
    ),
    ...section(
      'Data at risk',
      changes.flatMap((change) =>
        change.dataLoss ? color.red(oneLine(`${pathOf(change)}: ${change.dataLoss}`)) : [],
      ),
    ),
    ...(notes.length > 0 ? ['', ...notes.map((note) => color.yellow(oneLine(note)))] : []),
    '',
    `${summary}.${time}`,
  ];
}

function headline({ action, environment, simulated, from, to }: Preview): string {
  const name = simulated ? `${environment} (Simulated)` : environment;
  if (action === 'none') return `No changes: ${name} is as you ask.`;
  const wanted = `${to.blueprint} v${to.version}`;
  if (!from) return `Launch of ${name} from ${wanted}`;
  if (from.blueprint !== to.blueprint) return `Update of ${name} to ${wanted}`;
  return `Update of ${name}${from.version === to.version ? '' : ` from version ${from.version} to ${to.version}`}`;
}

function changeLines(changes: Change[]): string[] {
  const rows = columns(
    changes.map((change) => {
      const [label, paint] = ACTIONS[change.action];
      const action = change.conditional ? '? may replace' : label;
      return [
        color[paint](action),
        pathOf(change),
        color.dim(change.resourceType),
        reasonFor(change),
      ];
    }),
  );
  return changes.flatMap(({ properties }, index) => [
    rows[index] ?? '',
    ...propertyLines(properties).map((line) => indent(indent(line))),
  ]);
}

function reasonFor({ inputs, follows }: Change): string {
  const reasons = [
    ...(inputs.length > 0 ? [`because of ${inputs.join(', ')}`] : []),
    ...(follows.length > 0 ? [`follows ${fewOf(follows, 'conjunction')}`] : []),
  ];
  return reasons.join('; ');
}

function propertyLines(properties: PropertyChange[]): string[] {
  const rows = columns(properties.map(propertyRow));
  return properties.flatMap((property, index) => [
    rows[index] ?? '',
    ...differingLines(property).map((line) => indent(diffLine(oneLine(line)))),
  ]);
}

/** Of a value that is too long to show twice, such as a start-up script. */
function differingLines({ before, after, known }: PropertyChange): string[] {
  if (!known || !(isLong(before) || isLong(after))) return [];
  return diffValues(before, after).flatMap(({ lines }) =>
    lines.filter((line) => /^[+-]/.test(line)),
  );
}

function propertyRow(property: PropertyChange): string[] {
  const { path, before, after, known, replaces } = property;
  const values =
    differingLines(property).length > 0
      ? 'in these lines:'
      : !known
        ? `${valueLabel(before)} -> (known afterwards)`
        : before === null && after === null
          ? '(AWS does not give the values)'
          : transition(before, after);
  return [
    path,
    replaces === 'never' ? values : `${values}  ${color.yellow(`(${REPLACES[replaces]})`)}`,
  ];
}

export function transition(before: string | null, after: string | null): string {
  return `${valueLabel(before)} -> ${valueLabel(after)}`;
}

export function valueLabel(value: string | null): string {
  return value === null ? '(none)' : value === '' ? '(empty)' : value;
}

function stackLines({ stacks, action: previewed }: Preview): string[] {
  return stacks.flatMap(({ key, action, waitsFor }) => [
    ...(previewed === 'update' && (action === 'add' || action === 'remove')
      ? [`${key ?? 'The stack'} is ${action === 'add' ? 'added' : 'removed'} as a whole.`]
      : []),
    ...(waitsFor.length > 0
      ? [
          `${key ?? 'The stack'} waits for ${waitsFor.join(', ')}, so more of it may change. If that replaces or removes anything, it needs another yes.`,
        ]
      : []),
  ]);
}

export function applyCommand({ id, destructive }: Preview, ref: string): string {
  return `stacklease up ${ref} --preview ${id}${destructive ? ' --allow-replacement' : ''}`;
}

/** Of an update that has stopped for a yes. */
export function waitingLines(preview: Preview, ref: string): string[] {
  return [
    ...previewLines(preview),
    '',
    color.yellow(
      `The update waits for a yes to replace or remove ${fewOf(preview.unconfirmed, 'conjunction')}.`,
    ),
    `To confirm it, run: ${applyCommand(preview, ref)}`,
    `To cancel it, run: stacklease cancel ${ref}`,
  ];
}
