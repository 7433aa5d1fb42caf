import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { SimulatedBadge } from '@/components/ui/badge';
import { EmptyState } from '@/components/ui/empty-state';
import { Fact, Facts } from '@/components/ui/facts';
import { Panel, PanelNote } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { Blueprint } from '@/lib/contracts/blueprints';
import type { Rehearsal, RehearsalSettings } from '@/lib/contracts/rehearsals';
import { isOpen } from '@/lib/domain/rehearsal/run';
import { requirementOf } from '@/lib/domain/rehearsal/wording';
import { StartRehearsal, TurnOff } from './actions';
import { KeepFresh } from './keep-fresh';
import { RunRow } from './run-row';

interface RehearsalsViewProps {
  blueprint: Blueprint;
  settings: RehearsalSettings | undefined;
  runs: Rehearsal[];
  /** What opens the settings. Only an admin has it. */
  editor: ReactNode;
}

export function RehearsalsView({ blueprint, settings, runs, editor }: RehearsalsViewProps) {
  const isAdmin = Boolean(editor);
  if (!settings && runs.length === 0) {
    return (
      <EmptyState icon={ListChecks} title="This blueprint is not rehearsed" actions={editor}>
        A rehearsal launches it, probes it, tears it down and reads the receipt, so that you know it
        works before anyone needs it.{!isAdmin && ' An admin can set that up here.'}
      </EmptyState>
    );
  }
  const version = blueprint.held?.version ?? blueprint.version;
  const latest = runs.find(({ failure, status }) => failure || status === 'passed');
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_20rem]">
      {runs.filter(isOpen).map(({ number }) => (
        <KeepFresh key={number} blueprint={blueprint.slug} number={number} />
      ))}
      <Panel
        title="History"
        aside={
          settings && (
            <span className="text-ink">
              <StartRehearsal settings={settings} version={version} />
            </span>
          )
        }
      >
        {runs.length === 0 ? (
          <PanelNote>It has not been rehearsed yet.</PanelNote>
        ) : (
          <ol className="divide-y">
            {runs.map((run) => (
              <RunRow key={run.number} run={run} isAdmin={isAdmin} isLatest={run === latest} />
            ))}
          </ol>
        )}
      </Panel>
      <Panel
        title="Settings"
        aside={
          editor && (
            <span className="flex gap-2 text-ink">
              {settings && <TurnOff settings={settings} />}
              {editor}
            </span>
          )
        }
      >
        {settings ? (
          <SettingsFacts settings={settings} />
        ) : (
          <PanelNote>Rehearsals are off.</PanelNote>
        )}
      </Panel>
    </div>
  );
}

function SettingsFacts({ settings }: { settings: RehearsalSettings }) {
  const { target, preset, nightlyAt, timeZone, nextAt } = settings;
  const inputs = Object.entries(settings.inputs);
  return (
    <Facts>
      <Fact label="Target">
        <span className="flex flex-wrap items-center gap-x-2">
          {target} {settings.simulated && <SimulatedBadge />}
          {settings.targetRemoved && <span className="text-danger">has been removed</span>}
        </span>
      </Fact>
      {preset && <Fact label="Preset">{preset}</Fact>}
      {inputs.length > 0 && (
        <Fact label="Inputs">
          <span>
            {inputs.map(([name, value]) => (
              <code key={name} className="block">
                {name}={value}
              </code>
            ))}
          </span>
        </Fact>
      )}
      <Fact label="New versions">{requirementOf(settings)}</Fact>
      <Fact label="Nightly">
        {nextAt ? (
          <span>
            {nightlyAt} {timeZone}
            <span className="block text-muted">
              Next <Time at={nextAt} />
            </span>
          </span>
        ) : (
          'No'
        )}
      </Fact>
    </Facts>
  );
}
