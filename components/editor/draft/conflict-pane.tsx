import { GitMerge } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useDeferredValue, useMemo, useState } from 'react';
import { Changes } from '@/components/editor/preview/changes';
import { Tab, TabList, TabPanel } from '@/components/ui/tabs';
import { Button } from '@/components/ui/button';
import { Time } from '@/components/ui/time';
import type { BlueprintFiles } from '@/lib/domain/blueprint/files';
import { counted } from '@/lib/domain/words';
import type { Conflict } from './conflict';
import { mergeFiles, type Choice } from './merge';
import { OverlapChoice } from './overlap-choice';
import type { Stored } from './stored';

interface ConflictPaneProps {
  conflict: Conflict;
  stored: Stored;
  mine: BlueprintFiles;
  onChoose: (files: BlueprintFiles) => void;
}

/** Stands in the preview's place. A dialog would take the keys of someone who is typing. */
export function ConflictPane({ conflict, stored, mine, onChoose }: ConflictPaneProps) {
  const { kind, base, theirs } = conflict;
  const lately = useDeferredValue(mine);
  const { overlaps } = useMemo(() => mergeFiles(base, lately, theirs), [base, lately, theirs]);
  const twoSided = kind !== 'discarded';
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const [chosenTab, setTab] = useState('overlaps');
  const [refused, setRefused] = useState(false);
  const tab = !twoSided
    ? 'mine'
    : chosenTab === 'overlaps' && !overlaps.length
      ? 'theirs'
      : chosenTab;
  const undecided = overlaps.filter(({ id }) => !choices[id]).length;

  function merge() {
    const merged = mergeFiles(base, mine, theirs, choices);
    if (merged.overlaps.every(({ id }) => choices[id])) return onChoose(merged.files);
    setTab('overlaps');
    setRefused(true);
  }

  return (
    <Tabs.Root value={tab} onValueChange={setTab} asChild>
      <section
        aria-label="Conflict"
        className="flex min-h-0 min-w-0 flex-col overflow-hidden card border-warning/40 max-lg:order-first max-lg:max-h-[80dvh]"
      >
        <div className="space-y-3 border-b bg-warning-soft p-4 wrap-anywhere">
          <div role="alert" className="space-y-1">
            <h2 className="font-medium">
              <Headline kind={kind} stored={stored} />
            </h2>
            <p className="text-dense">
              {kind === 'outdated'
                ? 'This draft started before that, so publishing it as it is would undo those changes.'
                : 'Your text is still here, and is not saved until you choose.'}{' '}
              {overlaps.length > 0
                ? `You both changed ${counted(overlaps.length, 'place')}. Choose what stays there, and the rest is merged.`
                : twoSided && 'The edits do not overlap, so both can be kept.'}
            </p>
            {refused && undecided > 0 && (
              <p className="text-dense font-medium text-danger">
                First choose for {counted(undecided, 'overlap')} below.
              </p>
            )}
          </div>
          <div className="flex flex-wrap gap-2">
            {twoSided && (
              <Button size="small" variant="primary" icon={<GitMerge />} onClick={merge}>
                Merge
              </Button>
            )}
            <Button size="small" onClick={() => onChoose(mine)}>
              {twoSided ? 'Keep only mine' : 'Keep mine'}
            </Button>
            {Object.keys(theirs).length > 0 && (
              <Button size="small" onClick={() => onChoose(theirs)}>
                {twoSided ? 'Take only theirs' : 'Discard mine too'}
              </Button>
            )}
          </div>
        </div>
        <TabList aria-label="Sides" className="flex-wrap border-b">
          {overlaps.length > 0 && <Tab value="overlaps">Overlaps</Tab>}
          {twoSided && <Tab value="theirs">Their changes</Tab>}
          <Tab value="mine">Your changes</Tab>
        </TabList>
        <TabPanel value="overlaps" className="space-y-5 p-4">
          {overlaps.map((overlap) => (
            <OverlapChoice
              key={overlap.id}
              overlap={overlap}
              chosen={choices[overlap.id]}
              onChoose={(choice) => setChoices({ ...choices, [overlap.id]: choice })}
            />
          ))}
        </TabPanel>
        <TabPanel value="theirs" className="p-4">
          <Changes from={base} to={theirs} />
        </TabPanel>
        <TabPanel value="mine" className="p-4">
          <Changes from={base} to={mine} />
        </TabPanel>
      </section>
    </Tabs.Root>
  );
}

function Headline({
  kind,
  stored: { draft, version },
}: Pick<Conflict, 'kind'> & { stored: Stored }) {
  if (kind === 'saved' && draft) {
    return (
      <>
        {draft.updatedBy.name} saved this draft <Time at={draft.updatedAt} />
      </>
    );
  }
  if (kind === 'discarded' || !version) return 'Someone has discarded this draft';
  return (
    <>
      Version {version.number}, which {version.author.name} saved <Time at={version.createdAt} />,
      is now the current one
    </>
  );
}
