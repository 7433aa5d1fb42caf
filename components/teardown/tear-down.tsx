import { useQuery } from '@tanstack/react-query';
import { LoaderCircle, Trash2 } from 'lucide-react';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import type { ActionProps } from '@/components/environment/actions';
import { ResourceNotes } from '@/components/environment/resource-notes';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { byFate } from '@/lib/client/teardown';
import { isActiveJob } from '@/lib/domain/lifecycle/status';

export function TearDown({ environment, onChange }: ActionProps) {
  const { id, name, status, job, simulated, stacks } = environment;
  const [stack] = stacks;
  const place =
    simulated || !stack
      ? `on ${environment.target}`
      : `in account ${stack.accountId}, ${stack.region},`;
  return (
    <ConfirmAction
      trigger={<Button icon={<Trash2 />}>Tear down</Button>}
      title={`Tear down ${name}?`}
      confirmLabel="Tear down"
      askedBy="tear-down"
      details={<TeardownPreview id={id} />}
      write={() => api.deleteEnvironment({ params: { ref: id } })}
      onDone={onChange}
    >
      {status === 'launching' && 'The launch stops. '}
      {job.kind === 'update' && isActiveJob(job) && 'The update stops. '}
      Its {simulated && 'simulated '}resources {place} are deleted with their data, except those
      that the template retains. This cannot be undone.
    </ConfirmAction>
  );
}

/** Its height is fixed, so that the button below does not move under the pointer as it arrives. */
export function TeardownPreview({ id }: { id: string }) {
  const { data, error } = useQuery({
    queryKey: ['teardown', id],
    queryFn: ({ signal }) => api.previewTeardown({ params: { ref: id }, signal }),
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  return (
    <div
      role="group"
      aria-label="What goes and what stays"
      tabIndex={0}
      className="h-64 space-y-3 overflow-y-auto rounded-lg bg-sunken p-3 [&_ul]:max-h-none"
    >
      <ProblemBanner error={error} />
      {!data && !error && (
        <p className="flex items-center gap-2 text-dense text-muted">
          <LoaderCircle className="animate-spin" />
          Asking what would go and what would stay…
        </p>
      )}
      {data?.blockers.map((blocker) => (
        <Banner key={blocker} tone="warning" title="It cannot be deleted yet">
          <p>{blocker}</p>
        </Banner>
      ))}
      {data?.unread && (
        <Banner tone="warning" title="AWS could not be asked what would stay">
          <p>{data.unread}</p>
        </Banner>
      )}
      {data?.resources.length === 0 && (
        <p className="text-dense text-muted">It has no resources.</p>
      )}
      {byFate(data?.resources ?? []).map(({ fate, heading, items }) => (
        <ResourceNotes key={fate} heading={heading} items={items} />
      ))}
    </div>
  );
}
