import { Moon, Sun } from 'lucide-react';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import type { ActionProps } from '@/components/environment/actions';
import { ResourceNotes } from '@/components/environment/resource-notes';
import { SummaryRow } from '@/components/environment/summary-row';
import { Button } from '@/components/ui/button';
import { Countdown } from '@/components/ui/time';
import { canManage } from '@/lib/client/access';
import { scheduleLabel } from '@/lib/client/lease';
import { DiskWarning } from './disk-warning';
import { ScheduleDialog } from './schedule-dialog';

/** Whether an environment is awake, when that changes next, and the ways to change it now. */
export function SleepCard(acting: ActionProps) {
  const { environment, onChange } = acting;
  const { id, name, status, job, schedule, sleep } = environment;
  const params = { ref: id };
  const wake = useAction(() => api.wake({ params }), { onDone: onChange });
  const isAsleep = status === 'asleep';
  const isBetween = job.status === 'failed' && (job.kind === 'sleep' || job.kind === 'wake');
  const next = isAsleep ? schedule?.nextWakeAt : schedule?.nextSleepAt;

  return (
    <SummaryRow
      label="Sleep"
      icon={isAsleep ? Moon : Sun}
      title={
        <>
          {isBetween ? 'Partly asleep' : isAsleep ? 'Asleep' : 'Awake'}
          {next && (
            <>
              , {isAsleep ? 'wakes' : 'sleeps'} <Countdown to={next} />
            </>
          )}
        </>
      }
      note={schedule ? `${scheduleLabel(schedule)}, ${schedule.timeZone}` : 'It has no schedule.'}
      actions={
        canManage(environment) && (
          <>
            {(isAsleep || isBetween) && (
              <Button
                size="small"
                variant="primary"
                icon={<Sun />}
                busy={wake.busy}
                onClick={() => wake.run()}
              >
                Wake
              </Button>
            )}
            {(!isAsleep || isBetween) && (
              <ConfirmAction
                trigger={
                  <Button size="small" icon={<Moon />}>
                    Sleep
                  </Button>
                }
                title={`Put ${name} to sleep?`}
                confirmLabel="Sleep"
                variant="primary"
                askedBy="sleep"
                write={() => api.sleep({ params })}
                onDone={onChange}
                details={
                  <>
                    <DiskWarning sleep={sleep} />
                    <ResourceNotes heading="Stops" items={sleep.stops} />
                    <ResourceNotes heading="Still costs money" items={sleep.keepsCosting} />
                  </>
                }
              >
                It cannot be used until it is woken. Its lease goes on.
              </ConfirmAction>
            )}
            <ScheduleDialog {...acting} />
          </>
        )
      }
    >
      {isAsleep && <ResourceNotes heading="Still costs money" items={sleep.keepsCosting} />}
      <ProblemBanner error={wake.error} />
    </SummaryRow>
  );
}
