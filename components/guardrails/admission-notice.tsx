import { Clock, Fence } from 'lucide-react';
import { Needs } from '@/components/approvals/needs';
import { Banner } from '@/components/ui/banner';
import { Input } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import type { Admission } from '@/lib/contracts/guardrails';
import { isBlocking, type Finding } from '@/lib/domain/finding';

const NOTICE_ID = 'admission';

interface AdmissionNoticeProps {
  admission: Admission | undefined;
  reason: { value: string; set: (typed: string) => void };
  /** Whether the form already shows a finding beside its field. */
  isShown?: (finding: Finding) => boolean;
}

/** Says before a form is sent that it would be refused, or would wait for a yes. */
export function AdmissionNotice({ admission, reason, isShown }: AdmissionNoticeProps) {
  if (!admission) return null;
  const { outcome, needs } = admission;
  const findings = admission.findings.filter((finding) => !isShown?.(finding));
  return (
    <div id={NOTICE_ID} className="scroll-mt-24 space-y-4 empty:hidden">
      {findings.length > 0 && (
        <Banner
          tone={findings.some(isBlocking) ? 'danger' : 'warning'}
          icon={Fence}
          title={
            findings.some(isBlocking) ? 'This would be refused' : 'There may be no room for this'
          }
        >
          {findings.map(({ message }) => (
            <p key={message}>{message}</p>
          ))}
        </Banner>
      )}
      {outcome === 'approval' && (
        <Banner tone="warning" icon={Clock} title="This needs approval">
          <Needs needs={needs} />
          <Field
            label="Why do you need it?"
            aside={<span className="text-dense text-muted">Optional</span>}
          >
            {(control) => (
              <Input
                {...control}
                maxLength={1000}
                value={reason.value}
                onChange={({ target }) => reason.set(target.value)}
              />
            )}
          </Field>
        </Banner>
      )}
    </div>
  );
}

/** The same in a line, for a bar that stays in sight while the notice does not. */
export function AdmissionLine({ admission: { outcome, findings } }: { admission: Admission }) {
  return outcome === 'refused' ? (
    <p className="flex gap-2 text-dense text-danger">
      <Fence className="mt-0.5" />
      <span className="line-clamp-2 wrap-anywhere">
        <b className="font-medium">It would be refused.</b> {findings.find(isBlocking)?.message}
      </span>
    </p>
  ) : (
    <p className="flex gap-2 text-dense">
      <Clock className="mt-0.5 text-warning" />
      <span>
        <b className="font-medium">It waits for a yes.</b>{' '}
        <a href={`#${NOTICE_ID}`} className="link">
          See why, and give a reason
        </a>
      </span>
    </p>
  );
}
