import { useState } from 'react';
import { api } from '@/components/api/client';
import { namesOneOf } from '@/components/api/field-errors';
import { ProblemBanner } from '@/components/api/problem-banner';
import { findingsOf, useAction } from '@/components/api/use-action';
import { useAskedDialog } from '@/components/api/use-asked-dialog';
import type { ActionProps } from '@/components/environment/actions';
import { AdmissionNotice } from '@/components/guardrails/admission-notice';
import { useAdmission } from '@/components/guardrails/use-admission';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { timeLeft } from '@/components/ui/format';
import { useClockText } from '@/components/ui/time';
import type { Environment, EnvironmentDetail } from '@/lib/contracts/environments';
import { leaseRule, NO_EXPIRY, readLease } from '@/lib/domain/lease/limits';
import { readDuration, writeDuration } from '@/lib/domain/typed-time';
import { guardedNote, offeredLengths, secondsLeft } from './lengths';
import { useQuickLease } from './use-quick-lease';

const aboutTtl = namesOneOf(['ttl']);

interface ChangeLeaseProps extends ActionProps {
  isAdmin: boolean;
  typed: string;
  setTyped: (typed: string) => void;
}

/** A warning's link opens it. */
export function ChangeLease({ environment, onChange, isAdmin, typed, setTyped }: ChangeLeaseProps) {
  const { id, name, lease, expiresAt } = environment;
  const [open, setOpen] = useAskedDialog('extend');

  // Plain text, so that the field is the first thing in the dialog to take the focus.
  const standing = useClockText((now) =>
    expiresAt ? `is due ${timeLeft(expiresAt, now)}` : 'does not expire',
  );
  const [reason, setReason] = useState('');
  const isValid = open && !readLease(typed, lease.maxSeconds).fault;
  const asked = isValid ? typed : writeDuration(lease.maxSeconds);
  const verdict = useAdmission(
    open ? { action: 'extend', environment: id, ttl: asked } : undefined,
  );
  const admission = isValid ? verdict : undefined;
  function onDone(answer: EnvironmentDetail) {
    setOpen(false);
    setTyped('');
    onChange(answer);
  }
  const change = useAction(
    (ttl: string) => api.putLease({ params: { ref: id }, body: { ttl, reason } }),
    { onDone },
  );
  const pick = useQuickLease({ environment, onChange: onDone }, setTyped);

  return (
    <Dialog
      open={open}
      onOpenChange={(next) => {
        setOpen(next);
        pick.reset();
        change.reset();
      }}
      trigger={<Button size="small">{lease.endsAt ? 'Change lease' : 'Set a deadline'}</Button>}
      title={`Keep ${name} for how long?`}
      description={<>Counted from now. As it stands, it {standing}.</>}
    >
      <Form className="space-y-4" onSubmit={() => change.run(typed)}>
        <Field
          label="Duration"
          hint={`Anything ${leaseRule(lease.maxSeconds)}.${guardedNote(verdict?.longestLeaseSeconds, lease.maxSeconds)}`}
          error={findingsOf(change.error).find(aboutTtl)?.message}
        >
          {(control) => (
            <Input
              {...control}

              placeholder="e.g. 1d 12h"
              value={typed}
              onChange={({ target }) => {
                setTyped(target.value);
                if (change.error) change.reset();
              }}
            />
          )}
        </Field>
        <Lengths lease={lease} isAdmin={isAdmin} onPick={pick.run} />
        <ProblemBanner error={pick.error} />
        <ProblemBanner error={change.error} isShown={aboutTtl} />
        {!change.error && (
          <AdmissionNotice admission={admission} reason={{ value: reason, set: setReason }} />
        )}
        <DialogSubmit
          label={admission?.outcome === 'approval' ? 'Ask for approval' : 'Set the lease'}
          busy={change.busy}
        />
      </Form>
    </Dialog>
  );
}

interface LengthsProps {
  lease: Environment['lease'];
  isAdmin: boolean;
  onPick: (ttl: string) => void;
}

/** One click each, so those that would shorten the lease stand apart. */
function Lengths({ lease, isAdmin, onPick }: LengthsProps) {
  const [left] = useState(() => (lease.endsAt ? secondsLeft(lease, Date.now()) : Infinity));
  const lengths = offeredLengths({ default: lease.defaultSeconds, max: lease.maxSeconds });
  const shorter = lengths.filter((length) => (readDuration(length) ?? 0) < left);
  const longer = [
    ...lengths.slice(shorter.length),
    ...(isAdmin && lease.endsAt ? [NO_EXPIRY] : []),
  ];
  return Object.entries({ 'Extend to': longer, 'Shorten to': shorter }).map(
    ([label, choices]) =>
      choices.length > 0 && (
        <div key={label} role="group" aria-label={label} className="flex gap-3">
          <span className="w-18 shrink-0 text-dense/7 text-muted">{label}</span>
          <div className="flex flex-wrap gap-2">
            {choices.map((ttl) => (
              <Button key={ttl} size="small" onClick={() => onPick(ttl)}>
                {ttl === NO_EXPIRY ? 'No expiry' : ttl}
              </Button>
            ))}
          </div>
        </div>
      ),
  );
}
