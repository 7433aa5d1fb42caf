import { Check, CircleCheck, CircleMinus, CircleX, Hourglass } from 'lucide-react';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { FindingList } from '@/components/findings/finding-list';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { Status, type StatusLook } from '@/components/ui/status';
import { SLUG_TAKEN, type SyncedBlueprint } from '@/lib/contracts/sources';

const LOOKS: Record<SyncedBlueprint['outcome'], StatusLook> = {
  published: { label: 'Published', icon: CircleCheck, tone: 'success' },
  held: { label: 'Needs a pass', icon: Hourglass, tone: 'warning' },
  unchanged: { label: 'Unchanged', icon: Check, tone: 'neutral' },
  refused: { label: 'Refused', icon: CircleX, tone: 'danger' },
  removed: { label: 'Removed from git', icon: CircleMinus, tone: 'warning' },
};

interface SyncedRowProps {
  source: string;
  synced: SyncedBlueprint;
  refresh: () => Promise<unknown>;
}

export function SyncedRow({ source, synced, refresh }: SyncedRowProps) {
  const { slug, folder, outcome, version, findings } = synced;
  const isInCatalog =
    version !== null || outcome === 'held' || findings.some(({ code }) => code === SLUG_TAKEN);
  const adopt = (
    <ConfirmAction
      trigger={<Button size="small">Adopt</Button>}
      title={`Let ${source} adopt ${slug}?`}
      confirmLabel="Adopt"
      write={() => api.adoptBlueprint({ params: { name: source, slug } })}
      onDone={() => void refresh()}
    >
      The files in git become its next version, and from then on only git can change it. Its
      versions and environments stay.
    </ConfirmAction>
  );

  return (
    <li className="px-4 py-2.5">
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 md:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_11rem_9rem]">
        <span className="font-medium wrap-anywhere">
          {isInCatalog ? (
            <Link href={`/blueprints/${slug}`} className="rounded-xs hover:underline">
              {slug}
            </Link>
          ) : (
            slug
          )}
        </span>
        <span className="font-mono text-xs wrap-anywhere text-muted max-md:order-1">{folder}</span>
        <span className="text-dense text-muted tabular-nums max-md:order-2 max-md:text-right">
          {version !== null &&
            `Version ${version} ${outcome === 'refused' || outcome === 'held' ? 'stays live' : ''}`}
        </span>
        <span className="flex max-md:justify-end">
          <Status look={LOOKS[outcome]} />
        </span>
      </div>
      {findings.length > 0 && (
        <div className="mt-2 mb-1 rounded-md border bg-sunken/50">
          <FindingList findings={findings} actions={({ code }) => code === SLUG_TAKEN && adopt} />
        </div>
      )}
    </li>
  );
}
