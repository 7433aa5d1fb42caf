import { Timer } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { AdmissionLine, AdmissionNotice } from '@/components/guardrails/admission-notice';
import { useAdmission } from '@/components/guardrails/use-admission';
import { ActionBar } from '@/components/ui/action-bar';
import { Button } from '@/components/ui/button';
import { Option } from '@/components/ui/controls';
import { Form } from '@/components/ui/form';
import { useFocusOnError } from '@/components/ui/use-focus-on-error';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { Preview } from '@/lib/contracts/updates';
import { fewOf } from '@/lib/domain/collections';
import { roughly } from '@/lib/domain/duration';
import { pathOf } from '@/lib/domain/lifecycle/nested';

interface ApplyBarProps {
  environmentId: string;
  preview: Preview;
  label: string;
  /** The way out, beside the button. */
  otherwise: ReactNode;
  onDone: (environment: EnvironmentDetail) => void;
  onRefused: () => void;
  leavesPage?: boolean;
}

/** Runs what a preview lists, after a yes to whatever it replaces or removes. */
export function ApplyBar(props: ApplyBarProps) {
  const { environmentId: ref, preview, label, otherwise, ...handlers } = props;
  const { id, fingerprint, expectedSeconds } = preview;
  // One that has its job has passed the guardrails.
  const isNew = props.leavesPage;
  const consent = consentOf(preview);
  // A yes holds only for the changes that were listed when it was given.
  const [agreedTo, setAgreedTo] = useState<string>();
  const isAgreed = agreedTo === fingerprint;
  const [refusals, setRefusals] = useState(0);
  const formRef = useFocusOnError(refusals);
  const isLacking = consent !== '' && !isAgreed;
  const [reason, setReason] = useState('');
  const admission = useAdmission(
    isNew && id ? { action: 'update', environment: ref, preview: id } : undefined,
  );
  const apply = useAction(
    () =>
      api.applyPreview({
        params: { ref, id: id ?? '' },
        body: { fingerprint, allowReplacement: isAgreed, reason },
      }),
    handlers,
  );

  return (
    <>
      {!apply.error && (
        <AdmissionNotice admission={admission} reason={{ value: reason, set: setReason }} />
      )}
      <ActionBar>
        <Form
          ref={formRef}
          aria-label={label}
          className="space-y-3"
          onSubmit={() => {
            if (isLacking) setRefusals(refusals + 1);
            else apply.run();
          }}
        >
          <ProblemBanner error={apply.error} />
          {!apply.error && admission && admission.outcome !== 'allowed' && (
            <AdmissionLine admission={admission} />
          )}
          {consent && (
            <div>
              <Option
                type="checkbox"
                className="wrap-anywhere has-aria-invalid:border-danger"
                checked={isAgreed}
                aria-invalid={refusals > 0 && isLacking}
                onChange={({ target }) => setAgreedTo(target.checked ? fingerprint : undefined)}
              >
                Yes, {consent}
              </Option>
              <p aria-live="polite" className="mt-1.5 text-dense text-danger empty:hidden">
                {refusals > 0 && isLacking && 'Nothing is replaced or removed without your yes.'}
              </p>
            </div>
          )}
          <div className="flex flex-wrap items-center justify-end gap-2">
            {expectedSeconds !== null && (
              <p className="mr-auto flex gap-2 pl-1 text-dense font-medium tabular-nums">
                <Timer className="mt-0.5 text-muted" />
                Takes about {roughly(expectedSeconds * 1000)}
              </p>
            )}
            <div className="flex gap-2">
              {otherwise}
              <Button type="submit" variant={consent ? 'destructive' : 'primary'} busy={apply.busy}>
                {admission?.outcome === 'approval' ? 'Ask for approval' : label}
              </Button>
            </div>
          </div>
        </Form>
      </ActionBar>
    </>
  );
}

/** Such as `replace Server, and remove Queue`. Empty where nothing needs a yes. */
export function consentOf({ changes, unconfirmed }: Preview): string {
  const asked = changes.filter((change) => unconfirmed.includes(pathOf(change)));
  return (['replace', 'remove'] as const)
    .flatMap((action) => {
      const paths = asked.filter((change) => change.action === action).map(pathOf);
      return paths.length > 0 ? `${action} ${fewOf(paths, 'conjunction')}` : [];
    })
    .join(', and ');
}
