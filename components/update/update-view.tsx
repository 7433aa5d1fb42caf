'use client';

import { Eye } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useTransition } from 'react';
import { flushSync } from 'react-dom';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAskedDialog } from '@/components/api/use-asked-dialog';
import { InputGroups } from '@/components/launch/input-groups';
import { ActionBar } from '@/components/ui/action-bar';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { useFocusOnError } from '@/components/ui/use-focus-on-error';
import { fewOf } from '@/lib/domain/collections';
import { counted } from '@/lib/domain/words';
import { PreviewStep } from './preview-step';
import { useUpdateForm, type UpdateFormOptions } from './use-update-form';
import { VersionPicker, type VersionChoices } from './version-picker';

/** The form of an update, and then its preview. */
export function UpdateView({
  versions,
  blueprints,
  ...options
}: UpdateFormOptions & VersionChoices) {
  const { environment, blueprint } = options;
  const form = useUpdateForm(options);
  const { preview, request, dropped, changedCount } = form;
  const formRef = useFocusOnError(form.refusals);
  const submitRef = useRef<HTMLButtonElement>(null);
  const [isChanging, startChange] = useTransition();

  const [isAsked, setAsked] = useAskedDialog('preview');
  const previewAsAsked = useEffectEvent(() => {
    setAsked(false);
    form.submit();
  });
  useEffect(() => void (isAsked && previewAsAsked()), [isAsked]);

  if (preview) {
    return (
      <PreviewStep
        key={preview.id}
        environment={environment}
        first={preview}
        again={{ run: form.submit, busy: request.busy }}
        onBack={() => {
          flushSync(form.back);
          submitRef.current?.focus();
        }}
      />
    );
  }
  return (
    <Form
      ref={formRef}
      aria-label="Update"
      className="space-y-4"
      onSubmit={() => {
        // Until the chosen version's form is here, this would preview the one before.
        if (!isChanging) form.submit();
      }}
    >
      <VersionPicker
        {...{ environment, versions, blueprints }}
        chosen={{ slug: blueprint.slug, version: blueprint.version }}
        startChange={(change) => {
          form.startOver();
          startChange(change);
        }}
      />
      {dropped.length > 0 && (
        <Banner
          tone="neutral"
          title={`This version does not take ${fewOf(
            dropped.map(({ label }) => label),
            'disjunction',
          )}`}
        >
          <p className="text-muted">
            {dropped.length > 1 ? 'Their values are' : 'Its value is'} dropped.
          </p>
        </Banner>
      )}
      <InputGroups
        key={`${blueprint.slug} ${blueprint.version}`}
        groups={form.groups}
        stateOf={form.stateOf}
      />
      <ActionBar>
        <ProblemBanner error={request.error} isShown={form.isShown} />
        <div className="flex items-center justify-between gap-4 pl-1">
          <p className="text-dense text-muted">
            {changedCount > 0 && (
              <b className="font-medium text-ink">{counted(changedCount, 'input')} changed. </b>
            )}
            A preview changes nothing.
          </p>
          <Button
            ref={submitRef}
            type="submit"
            variant="primary"
            icon={<Eye />}
            busy={request.busy || isChanging}
          >
            Preview
          </Button>
        </div>
      </ActionBar>
    </Form>
  );
}
