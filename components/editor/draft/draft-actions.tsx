import { FlaskConical } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { sameFiles } from '@/components/editor/files/same-files';
import { useStore } from '@/components/editor/store';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions, DialogClose } from '@/components/ui/dialog';
import type { BlueprintFiles } from '@/lib/domain/blueprint/files';
import type { Finding } from '@/lib/domain/finding';
import { PublishDialog } from './publish-dialog';
import type { DraftSaver } from './saver';

interface DraftActionsProps {
  saver: DraftSaver;
  files: BlueprintFiles;
  findings: Finding[];
  /** The number of a stored version that has exactly these files. */
  sameAs: number | undefined;
  onShow: (finding: Finding) => void;
}

export function DraftActions({ saver, files, findings, sameAs, onShow }: DraftActionsProps) {
  const router = useRouter();
  const { draft, conflict, stored } = useStore(saver);
  const { version } = stored;
  const current = version?.current ? version : undefined;
  const obstacle = conflict
    ? 'Someone else has changed this blueprint. First merge, keep yours or take theirs.'
    : current && sameFiles(current.files, files)
      ? `Nothing differs from version ${current.number}, the current one.`
      : undefined;

  return (
    <div className="flex flex-wrap gap-2">
      {draft && (
        <ConfirmAction
          trigger={<Button variant="quiet">Discard</Button>}
          title="Discard the draft?"
          confirmLabel="Discard"
          write={() => saver.discard()}
          onDone={(hasVersion) => hasVersion || router.push('/')}
        >
          {version
            ? `It is discarded for everyone, and the editor goes back to version ${version.number}.`
            : 'This blueprint has no version yet, so nothing is left of it.'}
        </ConfirmAction>
      )}
      <TestLaunch saver={saver} sameAs={sameAs} />
      <PublishDialog
        saver={saver}
        files={files}
        current={current}
        findings={findings}
        obstacle={obstacle}
        onShow={onShow}
      />
    </div>
  );
}

/** Its dialog opens only to say why there is no launch. */
function TestLaunch({ saver, sameAs }: Pick<DraftActionsProps, 'saver' | 'sameAs'>) {
  const router = useRouter();
  const [refused, setRefused] = useState(false);
  const launch = useAction(
    async () => sameAs ?? (await saver.release({ publish: false })).version,
    {
      leavesPage: true,
      onDone: (version) => router.push(`/blueprints/${saver.slug}/launch?version=${version}`),
      onRefused: () => setRefused(true),
    },
  );

  return (
    <Dialog
      open={refused}
      onOpenChange={(open) => (open ? launch.run() : setRefused(false))}
      trigger={
        <Button icon={<FlaskConical />} busy={launch.busy} aria-haspopup={false}>
          Test launch
        </Button>
      }
      title="This cannot be launched yet"
      description="A test launch takes an unpublished version, and none could be made."
    >
      <ProblemBanner error={launch.error} />
      <DialogActions>
        <DialogClose>Back to the editor</DialogClose>
      </DialogActions>
    </Dialog>
  );
}
