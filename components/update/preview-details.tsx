import { DatabaseZap, Hourglass } from 'lucide-react';
import { CostChangePanel } from '@/components/cost/cost-change';
import { ResourceLabel } from '@/components/environment/resource-name';
import { Badge } from '@/components/ui/badge';
import { Banner } from '@/components/ui/banner';
import { Panel } from '@/components/ui/panel';
import type { Preview } from '@/lib/contracts/updates';
import { fewOf } from '@/lib/domain/collections';
import { NEW_KEY_PAIR } from '@/lib/domain/hosts/key-pair';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { MASK } from '@/lib/domain/secrets';
import { ChangeList } from './change-list';
import { DifferenceRow, DifferenceRows, ValueChange } from './value-change';

/** All that a preview lists, the gravest first. */
export function PreviewDetails({ preview }: { preview: Preview }) {
  const { changes, inputs, stacks, steps, notes } = preview;
  return (
    <>
      <DataLoss changes={changes} />
      <StackNotes stacks={stacks} />
      {notes.map((note) => (
        <Banner key={note} tone="neutral" title={note} />
      ))}
      <InputChanges inputs={inputs} />
      <ChangeList changes={changes} inputs={inputs} />
      {preview.cost && <CostChangePanel cost={preview.cost} />}
      <Steps steps={steps} />
    </>
  );
}

function DataLoss({ changes }: Pick<Preview, 'changes'>) {
  const losses = changes.filter(({ dataLoss }) => dataLoss);
  if (losses.length === 0) return null;
  const isCertain = losses.some(({ conditional }) => !conditional);
  return (
    <Banner
      tone="danger"
      icon={DatabaseZap}
      title={`The environment ${isCertain ? 'loses' : 'may lose'} data`}
    >
      <ul className="space-y-1 text-dense">
        {losses.map((change) => (
          <li key={pathOf(change)}>
            <span className="mr-2">
              <ResourceLabel {...change} />
            </span>{' '}
            {change.dataLoss}
          </li>
        ))}
      </ul>
    </Banner>
  );
}

function StackNotes({ stacks }: Pick<Preview, 'stacks'>) {
  const waiting = stacks.filter(({ waitsFor }) => waitsFor.length > 0);
  const removed = stacks.flatMap(({ key, action }) => (action === 'remove' && key) || []);
  return (
    <>
      {removed.length > 0 && (
        <Banner
          tone="warning"
          title={`The whole ${removed.length > 1 ? 'stacks' : 'stack'} ${fewOf(removed, 'conjunction')} ${removed.length > 1 ? 'are' : 'is'} deleted`}
        />
      )}
      {waiting.length > 0 && (
        <Banner tone="warning" icon={Hourglass} title="More may change than is listed">
          <ul className="space-y-1">
            {waiting.map(({ key, waitsFor }) => (
              <li key={key}>
                The stack <b className="font-medium">{key}</b> takes{' '}
                {fewOf(waitsFor, 'conjunction')}, which {waitsFor.length > 1 ? 'are' : 'is'} not
                known until the stacks before it are updated.
              </li>
            ))}
          </ul>
          <p className="text-muted">
            If that turns out to replace or remove anything else, the update stops and asks again.
          </p>
        </Banner>
      )}
    </>
  );
}

function InputChanges({ inputs }: Pick<Preview, 'inputs'>) {
  if (inputs.length === 0) return null;
  const shown = (value: string | null) => (value === NEW_KEY_PAIR ? 'its own key pair' : value);
  return (
    <Panel title="Input changes" count={inputs.length}>
      <div className="px-4 py-3">
        <DifferenceRows>
          {inputs.map(({ name, label, before, after, note }) => (
            <DifferenceRow key={name} name={<span className="font-medium">{label}</span>}>
              {before !== after && <ValueChange before={shown(before)} after={shown(after)} />}
              {before === after && (
                <p>{after === MASK ? 'A new secret' : <code className="text-xs">{after}</code>}</p>
              )}
              {note && <p className="text-muted">{note}</p>}
            </DifferenceRow>
          ))}
        </DifferenceRows>
      </div>
    </Panel>
  );
}

function Steps({ steps }: Pick<Preview, 'steps'>) {
  if (steps.length === 0) return null;
  return (
    <Panel title="Runs afterwards" count={steps.length}>
      <ol className="divide-y text-dense">
        {steps.map(({ id, title, isProbe, hosts }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-2 px-4 py-2.5 wrap-anywhere">
            <span className="min-w-0 font-medium">{title}</span> {isProbe && <Badge>Probe</Badge>}{' '}
            {hosts.length > 0 && <span className="text-muted">on {hosts.join(', ')}</span>}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
