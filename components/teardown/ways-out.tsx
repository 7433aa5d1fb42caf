import { Archive, RotateCw, Undo2, Zap } from 'lucide-react';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import type { ActionProps } from '@/components/environment/actions';
import { Button } from '@/components/ui/button';
import { Option } from '@/components/ui/controls';
import { leavable } from '@/lib/client/teardown';
import { canKeep } from '@/lib/domain/lifecycle/status';

/** The ways forward from a failed teardown. */
export function WaysOut({ environment, onChange }: ActionProps) {
  const { id, name } = environment;
  const params = { ref: id };
  const retry = useAction(() => api.deleteEnvironment({ params }), { onDone: onChange });
  const keep = useAction(() => api.cancelLaunch({ params }), { onDone: onChange });
  const stuck = leavable(environment);
  const [tried, setTried] = useState<string[]>([]);
  const left = stuck.filter((logicalId) => !tried.includes(logicalId));

  return (
    <>
      <Button size="small" icon={<RotateCw />} busy={retry.busy} onClick={() => retry.run()}>
        Retry teardown
      </Button>
      {canKeep(environment) && (
        <Button size="small" icon={<Undo2 />} busy={keep.busy} onClick={() => keep.run()}>
          Keep it
        </Button>
      )}
      {stuck.length > 0 && (
        <>
          <ConfirmAction
            trigger={
              <Button size="small" icon={<Archive />}>
                Leave behind
              </Button>
            }
            title={`Finish tearing down ${name}?`}
            confirmLabel="Leave these and go on"
            write={() => api.deleteEnvironment({ params, query: { retain: left.join(',') } })}
            onDone={onChange}
            details={
              <div
                role="group"
                aria-label="To leave behind"
                className="max-h-64 space-y-2 overflow-y-auto"
              >
                {stuck.map((logicalId) => (
                  <Option
                    key={logicalId}
                    type="checkbox"
                    checked={left.includes(logicalId)}
                    onChange={({ target }) =>
                      setTried(
                        target.checked
                          ? tried.filter((each) => each !== logicalId)
                          : [...tried, logicalId],
                      )
                    }
                  >
                    {logicalId}
                  </Option>
                ))}
              </div>
            }
          >
            What you tick stays in the account and goes on the Leftovers page. The rest is deleted.
          </ConfirmAction>
          <ConfirmAction
            trigger={
              <Button size="small" icon={<Zap />}>
                Force
              </Button>
            }
            title={`Force the teardown of ${name}?`}
            confirmLabel="Force"
            write={() => api.deleteEnvironment({ params, query: { force: 'true' } })}
            onDone={onChange}
          >
            The stack is deleted whatever fails. What cannot be deleted stays in the account, may
            cost money, and goes on the Leftovers page.
          </ConfirmAction>
        </>
      )}
      <div className="w-full empty:hidden">
        <ProblemBanner error={retry.error ?? keep.error} />
      </div>
    </>
  );
}
