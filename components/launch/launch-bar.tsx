import {
  CalendarClock,
  CircleDollarSign,
  FlaskConical,
  Receipt,
  Rocket,
  Stamp,
  Timer,
  Zap,
} from 'lucide-react';
import { ProblemBanner } from '@/components/api/problem-banner';
import { EstimateSentence } from '@/components/cost/launch-estimate';
import { AdmissionLine } from '@/components/guardrails/admission-notice';
import { ActionBar } from '@/components/ui/action-bar';
import { Button } from '@/components/ui/button';
import { BASIS_LABELS } from '@/lib/client/timeline';
import type { Target } from '@/lib/contracts/targets';
import { roughly } from '@/lib/domain/duration';
import type { useLaunchForm } from './use-launch-form';

type FormState = ReturnType<typeof useLaunchForm>;

/** The launch form's button, and what pressing it would lead to. */
export function LaunchBar({ form, hasFailed }: { form: FormState; hasFailed: boolean }) {
  const { label, Icon } = buttonOf(form, hasFailed);
  return (
    <ActionBar>
      <ProblemBanner error={form.launch.error} isShown={form.isShown} />
      <div className="flex items-center justify-between gap-4 pl-1">
        <div className="space-y-0.5">
          <Outlook form={form} />
          <p className="flex min-h-5 gap-2 text-dense tabular-nums">
            {form.cost.estimate && <Receipt className="mt-0.5 text-muted" />}
            <span>
              <EstimateSentence {...form.cost} />
            </span>
          </p>
          <Consequence target={form.target.value} />
        </div>
        <Button type="submit" variant="primary" icon={<Icon />} busy={form.launch.busy}>
          {label}
        </Button>
      </div>
    </ActionBar>
  );
}

function buttonOf({ admission, timing }: FormState, hasFailed: boolean) {
  if (admission?.outcome === 'approval') return { label: 'Ask for approval', Icon: Stamp };
  if (hasFailed) return { label: 'Relaunch', Icon: Rocket };
  return timing.when ? { label: 'Book', Icon: CalendarClock } : { label: 'Launch', Icon: Rocket };
}

function Outlook({ form }: { form: FormState }) {
  const { admission, timing, warm, forecast, trouble } = form;
  if (admission && admission.outcome !== 'allowed') return <AdmissionLine admission={admission} />;
  if (timing.when)
    return (
      <p className="flex gap-2 text-dense font-medium">
        <CalendarClock className="mt-0.5 text-muted" />
        Nothing is launched until shortly before its time.
      </p>
    );
  if (warm.offer?.differences.length === 0)
    return (
      <p className="flex gap-2 text-dense">
        <Zap className="mt-0.5 text-success" />
        <span>
          <b className="font-medium">Ready now</b>
          <span className="text-muted">, from a warm pool</span>
        </span>
      </p>
    );
  return <Expectation forecast={forecast} trouble={trouble} />;
}

function Expectation({ forecast, trouble }: Pick<FormState, 'forecast' | 'trouble'>) {
  return (
    <p className="flex min-h-5 gap-2 text-dense tabular-nums">
      {forecast && <Timer className="mt-0.5 text-muted" />}
      {forecast && trouble.kind && (
        <b className="font-medium">
          {trouble.resource} will {trouble.kind === 'stall' ? 'hang' : 'fail'}, as you asked.
        </b>
      )}
      {forecast && !trouble.kind && (
        <span>
          <b className="font-medium">Ready in about {roughly(forecast.seconds * 1000)}</b>
          <span className="text-muted max-sm:hidden">, by {BASIS_LABELS[forecast.basis]}</span>
        </span>
      )}
    </p>
  );
}

function Consequence({ target: { simulated, accountId, region } }: { target: Target }) {
  return simulated ? (
    <p className="flex gap-2 text-dense text-muted">
      <FlaskConical className="mt-0.5" />
      Simulated: nothing is created in AWS or billed.
    </p>
  ) : (
    <p className="flex gap-2 text-dense tabular-nums">
      <CircleDollarSign className="mt-0.5 text-warning" />
      <span>
        Creates billable resources in account <b className="font-medium">{accountId}</b>, region{' '}
        <b className="font-medium whitespace-nowrap">{region}</b>.
      </span>
    </p>
  );
}
