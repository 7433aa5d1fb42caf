import { CircleMinus, Pencil } from 'lucide-react';
import { ResourceLabel } from '@/components/environment/resource-name';
import { ResourceNotes } from '@/components/environment/resource-notes';
import { Status, type StatusLook } from '@/components/ui/status';
import { DifferenceRow, DifferenceRows, ValueChange } from '@/components/update/value-change';
import type { Drift } from '@/lib/contracts/drift';
import type { ResourceDrift } from '@/lib/domain/drift';
import { pathOf } from '@/lib/domain/lifecycle/nested';

const LOOKS: Partial<Record<ResourceDrift['status'], StatusLook>> = {
  modified: { label: 'Modified', icon: Pencil, tone: 'warning' },
  deleted: { label: 'Deleted', icon: CircleMinus, tone: 'danger' },
};

export function DriftResults({ drift: { resources, notes } }: { drift: Drift }) {
  const drifted = resources.flatMap((resource) => {
    const look = LOOKS[resource.status];
    return look ? { resource, look } : [];
  });
  return (
    <div className="space-y-3 sm:pl-7">
      {drifted.length > 0 && (
        <ul aria-label="What has drifted" className="divide-y rounded-md border">
          {drifted.map((each) => (
            <DriftedRow key={pathOf(each.resource)} {...each} />
          ))}
        </ul>
      )}
      <ResourceNotes
        heading="Not checked"
        items={resources.filter(({ status }) => status === 'not_checked')}
      />
      <p className="text-xs text-muted">{notes.join(' ')}</p>
    </div>
  );
}

function DriftedRow({ resource, look }: { resource: ResourceDrift; look: StatusLook }) {
  const { physicalId, differences } = resource;
  return (
    <li className="space-y-2 px-3 py-2 text-dense">
      <div className="flex items-start justify-between gap-3">
        <p className="min-w-0 wrap-anywhere">
          <ResourceLabel {...resource} />{' '}
          <code title={physicalId ?? undefined} className="block truncate text-xs text-muted">
            {physicalId}
          </code>
        </p>
        <Status look={look} />
      </div>
      {differences.length > 0 && (
        <div className="border-l-2 pl-3">
          <DifferenceRows>
            {differences.map(({ path, expected, actual }, index) => (
              <DifferenceRow key={index} name={<code className="text-xs">{path}</code>}>
                <ValueChange before={expected} after={actual} labels={['Expected', 'Actual']} />
              </DifferenceRow>
            ))}
          </DifferenceRows>
        </div>
      )}
    </li>
  );
}
