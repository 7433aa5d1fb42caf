import { resourceCountOf } from '@/components/catalog/services';
import { FindingList } from '@/components/findings/finding-list';
import { ResourceGraphView } from '@/components/graph/resource-graph';
import { RehearsalSummary } from '@/components/rehearsals/summary';
import { Panel } from '@/components/ui/panel';
import type { BlueprintDetail, BlueprintVersion } from '@/lib/contracts/blueprints';
import type { Page } from '@/lib/contracts/common';
import type { Environment } from '@/lib/contracts/environments';
import { About } from './about';
import { Readme } from './readme';
import { WhatItCreates } from './what-it-creates';
import { WhoRunsIt } from './who-runs-it';

interface OverviewProps {
  blueprint: BlueprintDetail;
  version: BlueprintVersion | undefined;
  environments: Page<Environment>;
  isAdmin: boolean;
  launches: boolean;
}

export function Overview({ blueprint, version, environments, isAdmin, launches }: OverviewProps) {
  const { readme, graphs, findings, resourceTypes, outline, rehearsal } = blueprint;
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="min-w-0 space-y-4">
        {readme && (
          <Panel title="README">
            <div className="p-4">
              <Readme text={readme} />
            </div>
          </Panel>
        )}
        <Panel title="Resource graph">
          <ResourceGraphView graphs={graphs} />
        </Panel>
        {findings.length > 0 && (
          <Panel title="Findings" count={findings.length}>
            <FindingList findings={findings} />
          </Panel>
        )}
      </div>
      <div className="min-w-0 space-y-4">
        <Panel title="About">
          <About {...{ blueprint, version, isAdmin, launches }} />
        </Panel>
        {(rehearsal?.passed || rehearsal?.failed) && (
          <Panel title="Last rehearsal">
            <div className="px-4 py-3">
              <RehearsalSummary blueprint={blueprint} />
            </div>
          </Panel>
        )}
        <WhoRunsIt slug={blueprint.slug} environments={environments} isAdmin={isAdmin} />
        {outline.length > 0 && (
          <Panel title="How it comes up">
            <ol className="list-decimal space-y-1.5 py-3 pr-4 pl-9 text-dense wrap-anywhere marker:text-muted">
              {outline.map((sentence, index) => (
                <li key={index}>{sentence}</li>
              ))}
            </ol>
          </Panel>
        )}
        <Panel title="What it creates" count={resourceCountOf(resourceTypes)}>
          <WhatItCreates types={resourceTypes} />
        </Panel>
      </div>
    </div>
  );
}
