import { Minus, Pencil, Plus, Replace } from 'lucide-react';
import { ResourceLabel } from '@/components/environment/resource-name';
import { Badge } from '@/components/ui/badge';
import { Panel } from '@/components/ui/panel';
import { Status, type StatusLook } from '@/components/ui/status';
import type { Preview } from '@/lib/contracts/updates';
import { fewOf } from '@/lib/domain/collections';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { leafChanges, type Change, type ChangeAction } from '@/lib/domain/update/changes';
import { DifferenceRow, DifferenceRows, ValueChange } from './value-change';

/** The gravest first. */
const GROUPS: [ChangeAction, heading: string, StatusLook][] = [
  ['remove', 'To remove', { label: 'Will be removed', icon: Minus, tone: 'danger' }],
  ['replace', 'To replace', { label: 'Will be replaced', icon: Replace, tone: 'warning' }],
  ['modify', 'To change', { label: 'Will change in place', icon: Pencil, tone: 'accent' }],
  ['add', 'To add', { label: 'Will be added', icon: Plus, tone: 'success' }],
];

const RECREATION_NOTES = {
  always: 'forces a replacement',
  conditionally: 'may force a replacement',
  never: undefined,
};

export function ChangeList({ changes, inputs }: Pick<Preview, 'changes' | 'inputs'>) {
  const leaves = leafChanges(changes);
  const labelOf = (name: string) => inputs.find((each) => each.name === name)?.label ?? name;
  return GROUPS.map(([action, heading, look]) => {
    const some = leaves.filter((change) => change.action === action);
    if (some.length === 0) return null;
    return (
      <Panel key={action} title={heading} count={some.length}>
        <ul className="divide-y">
          {some.map((change) => (
            <ChangeRow
              key={pathOf(change)}
              change={change}
              look={change.conditional ? { ...look, label: 'May be replaced' } : look}
              inputs={change.inputs.map(labelOf)}
            />
          ))}
        </ul>
      </Panel>
    );
  });
}

interface ChangeRowProps {
  change: Change;
  look: StatusLook;
  /** The labels of those that lead to it. */
  inputs: string[];
}

function ChangeRow({ change, look, inputs }: ChangeRowProps) {
  const { physicalId, properties, follows, dataLoss } = change;
  const causes = [
    inputs.length > 0 &&
      `Because of the ${inputs.length > 1 ? 'inputs' : 'input'} ${fewOf(inputs, 'conjunction')}.`,
    follows.length > 0 && `It refers to ${fewOf(follows, 'conjunction')}.`,
  ].filter(Boolean);
  return (
    <li className="space-y-2 px-4 py-2.5 text-dense">
      <div className="wrap-anywhere">
        <div className="flex flex-wrap items-center justify-between gap-x-3">
          <p className="min-w-0">
            <ResourceLabel {...change} />
          </p>
          <Status look={look} />
        </div>
        {physicalId && (
          <code title={physicalId} className="block truncate text-xs leading-5 text-muted">
            {physicalId}
          </code>
        )}
        {causes.length > 0 && <p className="text-muted">{causes.join(' ')}</p>}
        {dataLoss && <p className="text-danger">{dataLoss}</p>}
      </div>
      {properties.length > 0 && (
        <div className="border-l-2 pl-3">
          <DifferenceRows>
            {properties.map(({ path, replaces, ...values }, index) => (
              <DifferenceRow
                key={index}
                name={
                  <span className="flex flex-wrap items-center gap-x-2">
                    <code className="min-w-0 text-xs leading-5">{path}</code>
                    {RECREATION_NOTES[replaces] && <Badge>{RECREATION_NOTES[replaces]}</Badge>}
                  </span>
                }
              >
                <ValueChange {...values} />
              </DifferenceRow>
            ))}
          </DifferenceRows>
        </div>
      )}
    </li>
  );
}
