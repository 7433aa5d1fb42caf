import { useRouter } from 'next/navigation';
import { useEffect, useMemo, useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { findingsOf, useAction } from '@/components/api/use-action';
import { CodePane } from '@/components/editor/code-pane';
import { FindingsPanel } from '@/components/editor/findings/findings-panel';
import { useLeaveWarning } from '@/components/editor/use-leave-warning';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { withQuery } from '@/components/ui/url';
import { useFocusOnError } from '@/components/ui/use-focus-on-error';
import { isValidName, normalizeName, slugify } from '@/lib/domain/names';
import { rehearsalsPath } from '@/lib/domain/rehearsal/wording';
import { EXAMPLE } from './example';
import { FileDrop } from './file-drop';
import { NameFields, type Typed } from './name-fields';
import { declaredName, suggestName, withName } from './naming';
import { SlugNotice, type Taken } from './slug-notice';
import { useFirstFiles } from './use-first-files';

interface AddBlueprintFormProps {
  taken: Taken;
  /** The target to offer first on the launch form. */
  target: string | undefined;
}

type Way = 'publish' | 'draft';

export function AddBlueprintForm({ taken, target }: AddBlueprintFormProps) {
  const router = useRouter();
  const { workspace, files, empty, origin, uploads, check } = useFirstFiles();
  const [typed, setTyped] = useState<Typed>({});
  const [refusals, setRefusals] = useState(0);
  const [way, setWay] = useState<Way>();
  const formRef = useFocusOnError(refusals);

  const name = useMemo(
    () => typed.name ?? declaredName(files) ?? suggestName(origin, files),
    [typed.name, origin, files],
  );
  const slug = normalizeName(typed.slug ?? slugify(name));
  const isNew = !taken.existing.some((blueprint) => blueprint.slug === slug);

  const save = useAction(
    async (chosen: Way) => {
      const request = { params: { slug }, body: { files: withName(files, name) } };
      if (chosen === 'draft') return api.putDraft(request).then(() => `/blueprints/${slug}/edit`);
      const { held } = await api.putBlueprint(request);
      return held ? rehearsalsPath(slug) : withQuery(`/blueprints/${slug}/launch`, { target });
    },
    { leavesPage: true, onDone: (page) => router.push(page) },
  );
  const { reset, error } = save;
  useEffect(() => (error ? workspace.onEdit(reset) : undefined), [workspace, error, reset]);
  useLeaveWarning(!empty && !save.result);

  function submit(chosen: Way) {
    setWay(chosen);
    if (name.trim() && isValidName(slug) && (chosen === 'draft' || !empty)) save.run(chosen);
    else setRefusals(refusals + 1);
  }

  // The panel of findings has forms of its own, so only the names are in this one.
  return (
    <div className="space-y-4 card p-4">
      <Form
        id="add-blueprint"
        ref={formRef}
        aria-label="Add a blueprint"
        className="space-y-4"
        onSubmit={() => submit('publish')}
      >
        <NameFields name={name} slug={slug} typed={typed} submitted={!!way} onType={setTyped} />
        <SlugNotice slug={slug} taken={taken} />
      </Form>
      <FileDrop
        uploads={uploads}
        origin={origin}
        onExample={empty ? () => workspace.setFiles(EXAMPLE) : undefined}
      />
      {uploads.notice}
      <CodePane workspace={workspace} findings={empty ? [] : check.findings} textClassName="h-64">
        {!empty && <FindingsPanel workspace={workspace} check={check} />}
      </CodePane>
      {way === 'publish' && empty && (
        <Banner tone="danger" title="Drop, choose or paste a template." />
      )}
      {findingsOf(error).some(({ file }) => file) ? (
        <Banner tone="danger" title="Mend the errors above, or edit it as a draft." />
      ) : (
        <ProblemBanner error={error} />
      )}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="mr-auto text-dense text-muted">Only curators and admins see a draft.</p>
        <Button busy={save.busy && way === 'draft'} onClick={() => submit('draft')}>
          Edit as a draft
        </Button>
        <Button
          type="submit"
          form="add-blueprint"
          variant="primary"
          busy={save.busy && way === 'publish'}
        >
          {isNew ? 'Add blueprint' : 'Save as next version'}
        </Button>
      </div>
    </div>
  );
}
