import { useQuery } from '@tanstack/react-query';
import { useCallback, useDeferredValue, useMemo } from 'react';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { KIND_LABELS } from '@/components/jobs/job-looks';
import type { ViewProps } from '@/components/timeline/view';
import { PanelNote } from '@/components/ui/panel';
import type { Environment, EnvironmentEvent } from '@/lib/contracts/environments';
import type { Timeline } from '@/lib/contracts/timeline';
import { EVENT_CLASSES, eventMatcher } from '@/lib/domain/timeline/event-filter';
import { counted } from '@/lib/domain/words';
import { downloadEvents } from './download';
import { EventRows } from './event-rows';
import { EventToolbar } from './event-toolbar';

export interface EventSource {
  /** The latest ones, oldest first. */
  events: EnvironmentEvent[];
  loadEarlier(): Promise<void>;
}

interface EventTableProps extends ViewProps {
  environment: Environment;
  jobs: Timeline['jobs'];
  /** The number of the only job to show. */
  job: number | undefined;
  source: EventSource;
}

/** All of an environment's events, newest first. Earlier ones keep arriving until none is left. */
export function EventTable({ environment, jobs, job, source, view, onView }: EventTableProps) {
  const { events, loadEarlier } = source;
  const firstId = events[0]?.id ?? 1;
  const loading = useQuery({
    queryKey: ['events before', environment.id, firstId],
    queryFn: () => loadEarlier().then(() => null),
    enabled: firstId > 1,
    gcTime: 0,
    retry: 5,
  });

  const { resource } = view;
  const status = EVENT_CLASSES.find((each) => each === view.status);
  const search = useDeferredValue(view.search);
  const jobId = jobs.find(({ number }) => number === job)?.id;
  const shown = useMemo(
    () => events.filter(eventMatcher({ jobId, resource, status, search })).reverse(),
    [events, jobId, resource, status, search],
  );
  const download = useAction((format: 'csv' | 'json') =>
    downloadEvents(environment, { job, resource, status, search }, format),
  );
  const onLink = useCallback((id: number) => onView({ event: `${id}` }), [onView]);

  // Once old events are deleted, ids no longer count from 1.
  const isPartial = firstId > 1 && !loading.isSuccess;
  const total = counted(isPartial ? (events.at(-1)?.id ?? 0) : events.length, 'event');
  const count =
    shown.length < events.length || isPartial
      ? `${shown.length.toLocaleString('en')} of ${total}`
      : total;
  const jobTitles = new Map(
    jobs.length > 1 && !job
      ? jobs.map(({ id, number, kind }) => [id, `${number}. ${KIND_LABELS[kind]}`])
      : [],
  );
  return (
    <>
      <EventToolbar
        {...{ view, onView, status }}
        count={isPartial ? `${count}, loading…` : count}
        busy={download.busy}
        onDownload={download.run}
      />
      <div className="border-b p-3 empty:hidden">
        <ProblemBanner error={download.error ?? loading.error} />
      </div>
      {shown.length > 0 ? (
        <EventRows
          key={[jobId, resource, status, search].join()}
          events={shown}
          linkedId={Number(view.event)}
          jobTitles={jobTitles}
          onLink={onLink}
        />
      ) : (
        <PanelNote>
          {events.length > 0 ? 'No event matches.' : 'Events appear here as they happen.'}
        </PanelNote>
      )}
    </>
  );
}
