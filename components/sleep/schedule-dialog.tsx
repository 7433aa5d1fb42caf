import { CalendarClock } from 'lucide-react';
import { useForm } from 'react-hook-form';
import { api } from '@/components/api/client';
import { namesOneOf, showOnFields } from '@/components/api/field-errors';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import type { ActionProps } from '@/components/environment/actions';
import { Button } from '@/components/ui/button';
import { Input, Option } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { WORKING_DAYS } from '@/lib/client/bookings';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { WEEKDAYS } from '@/lib/domain/typed-time';
import { DiskWarning } from './disk-warning';

const FIELDS = ['days', 'wakeAt', 'sleepAt'] as const;
const OFFICE_HOURS = { days: WORKING_DAYS, wakeAt: '08:00', sleepAt: '19:00' };

export function ScheduleDialog(acting: ActionProps) {
  const { name, owner, schedule } = acting.environment;
  return (
    <Dialog
      trigger={
        <Button size="small" icon={<CalendarClock />}>
          Schedule
        </Button>
      }
      title={`When is ${name} awake?`}
      description={`It sleeps the rest of the week. Times are in the time zone of ${owner.name}${schedule ? `, ${schedule.timeZone}` : ''}.`}
    >
      {(close) => <ScheduleForm {...acting} onClose={close} />}
    </Dialog>
  );
}

function ScheduleForm({ environment, onChange, onClose }: ActionProps & { onClose: () => void }) {
  const { id, schedule, sleep } = environment;
  const params = { ref: id };
  const { days, wakeAt, sleepAt } = schedule ?? OFFICE_HOURS;
  const {
    register,
    handleSubmit,
    setError,
    formState: { errors },
  } = useForm({ defaultValues: { days, wakeAt, sleepAt } });
  function onDone(answer: EnvironmentDetail) {
    onClose();
    onChange(answer);
  }
  const save = useAction((body: typeof OFFICE_HOURS) => api.putSchedule({ params, body }), {
    onDone,
    onRefused: (findings) => showOnFields(findings, FIELDS, setError),
  });
  const remove = useAction(() => api.removeSchedule({ params }), { onDone });

  return (
    <Form aria-label="Schedule" className="space-y-4" onSubmit={handleSubmit(save.run)}>
      <Field label="Days" error={errors.days?.message}>
        {(control) => (
          <div {...control} role="group" className="grid grid-cols-3 gap-2 min-[420px]:grid-cols-4">
            {WEEKDAYS.map((day) => (
              <Option
                key={day}
                type="checkbox"
                value={day}
                className="capitalize"
                {...register('days')}
              >
                {day}
              </Option>
            ))}
          </div>
        )}
      </Field>
      <div className="grid grid-cols-2 gap-4">
        <Field label="Wakes at" error={errors.wakeAt?.message}>
          {(control) => <Input {...control} {...register('wakeAt')} />}
        </Field>
        <Field label="Sleeps at" error={errors.sleepAt?.message}>
          {(control) => <Input {...control} {...register('sleepAt')} />}
        </Field>
      </div>
      <DiskWarning sleep={sleep} />
      <ProblemBanner error={save.error ?? remove.error} isShown={namesOneOf(FIELDS)} />
      <DialogSubmit
        label="Save"
        busy={save.busy}
        aside={
          schedule && (
            <Button busy={remove.busy} onClick={() => remove.run()}>
              Remove
            </Button>
          )
        }
      />
    </Form>
  );
}
