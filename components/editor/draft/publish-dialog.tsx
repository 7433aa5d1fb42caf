import { useRouter } from 'next/navigation';
import { useRef, useState } from 'react';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Changes } from '@/components/editor/preview/changes';
import { FindingList } from '@/components/findings/finding-list';
import { Button } from '@/components/ui/button';
import { Textarea } from '@/components/ui/controls';
import { Dialog, DialogActions, DialogClose, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import type { VersionFiles } from '@/lib/contracts/blueprints';
import type { BlueprintFiles } from '@/lib/domain/blueprint/files';
import { isBlocking, type Finding } from '@/lib/domain/finding';
import { rehearsalsPath } from '@/lib/domain/rehearsal/wording';
import { counted } from '@/lib/domain/words';
import type { DraftSaver } from './saver';

const MAX_LISTED = 4;
const NO_FILES = {};

interface PublishDialogProps {
  saver: DraftSaver;
  files: BlueprintFiles;
  current: VersionFiles | undefined;
  findings: Finding[];
  /** Why there is nothing to publish, if that is so for another reason than errors. */
  obstacle: string | undefined;
  onShow: (finding: Finding) => void;
}

export function PublishDialog(props: PublishDialogProps) {
  const { saver, files, current, findings, obstacle, onShow } = props;
  const toShow = useRef<Finding>(undefined);
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [note, setNote] = useState('');
  const publish = useAction(() => saver.release({ publish: true, note }), {
    leavesPage: true,
    onDone: ({ slug, held }) => router.push(held ? rehearsalsPath(slug) : `/blueprints/${slug}`),
    onRefused: () => saver.state.conflict && setOpen(false),
  });
  const takers = saver.state.stored.blueprint?.rehearsal?.required
    ? 'It is rehearsed first, and new launches take it once it has passed.'
    : 'New launches take it.';
  const errors = findings.filter(isBlocking);
  const warnings = findings.filter(({ severity }) => severity === 'warning');
  const refusal =
    obstacle ??
    (errors.length > 0 && `Fix ${counted(errors.length, 'error')} first. A launch would fail.`);

  return (
    <Dialog
      open={open}
      wide={!refusal}
      onOpenChange={(next) => {
        setOpen(next);
        if (publish.error) publish.reset();
      }}
      onCloseAutoFocus={(event) => {
        if (!toShow.current) return;
        event.preventDefault();
        onShow(toShow.current);
        toShow.current = undefined;
      }}
      trigger={<Button variant="primary">Publish</Button>}
      title={refusal ? 'This cannot be published yet' : 'Publish a version'}
      description={refusal || `${takers} Running environments keep the one they have.`}
    >
      {refusal ? (
        <>
          {!obstacle && (
            <div className="rounded-lg border">
              <FindingList
                findings={errors.slice(0, MAX_LISTED)}
                onSelect={(finding) => {
                  toShow.current = finding;
                  setOpen(false);
                }}
              />
            </div>
          )}
          <DialogActions>
            <DialogClose>Back to the editor</DialogClose>
          </DialogActions>
        </>
      ) : (
        <Form className="space-y-4" onSubmit={() => publish.run()}>
          <Field
            label="Note"
            hint={`What changed, and why.${warnings.length > 0 ? ` The version also keeps ${counted(warnings.length, 'warning')}.` : ''}`}
          >
            {(control) => (
              <Textarea
                {...control}
                rows={2}
                maxLength={2000}
                value={note}
                onChange={(event) => setNote(event.target.value)}
              />
            )}
          </Field>
          <div className="space-y-1.5">
            <h3 className="text-dense font-medium">
              {current ? `Changes since version ${current.number}` : 'Files'}
            </h3>
            <section
              aria-label="Changes"
              tabIndex={0}
              className="max-h-[42dvh] overflow-y-auto rounded-lg"
            >
              <Changes from={current?.files ?? NO_FILES} to={files} />
            </section>
          </div>
          <ProblemBanner error={publish.error} />
          <DialogSubmit label="Publish" busy={publish.busy} />
        </Form>
      )}
    </Dialog>
  );
}
