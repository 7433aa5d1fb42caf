import { Route } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useState } from 'react';
import { ProblemBanner } from '@/components/api/problem-banner';
import { CauseBanner } from '@/components/environment/cause-banner';
import { Resources } from '@/components/environment/resources';
import { EventTable, type EventSource } from '@/components/events/event-table';
import { jobLook, KIND_LABELS } from '@/components/jobs/job-looks';
import { Select, Switch } from '@/components/ui/controls';
import { PanelNote } from '@/components/ui/panel';
import { Tab, TabList } from '@/components/ui/tabs';
import { ApiError } from '@/lib/client/error';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { Timeline } from '@/lib/contracts/timeline';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import { Chart, ROWS_IN_VIEW } from './chart';
import { Legend } from './legend';
import { SpanDetail } from './span-detail';
import { StatusGraph } from './status-graph';
import { jobNumberIn, type ViewProps } from './view';

const TABS = { timeline: 'Timeline', graph: 'Graph', events: 'Events', resources: 'Resources' };
const CONTENT = '-outline-offset-2';

interface JobPanelProps extends ViewProps {
  environment: EnvironmentDetail;
  /** Of the job that is being looked at. */
  timeline: Timeline;
  error: Error | null;
  events: EventSource;
}

/** One job as bars, as a graph and as events. */
export function JobPanel({ environment, timeline, error, events, view, onView }: JobPanelProps) {
  const { job, jobs, spans, summary } = timeline;
  // An adoption has no bars, and its events are the stack's history.
  const firstTab = jobs.at(-1)?.kind === 'adopt' ? 'events' : 'timeline';
  const tab = Object.hasOwn(TABS, view.view ?? '') ? view.view : firstTab;
  const chosenJob = jobNumberIn(view, environment.timelineJob);
  const selected = spans.find(({ id }) => id === view.resource);
  const selection = {
    timeline,
    selected: selected?.id,
    onSelect: (resource: string | undefined) => onView({ resource }),
  };

  const eventId = Number(view.event);
  const unknown =
    (view.job && !chosenJob && `job ${view.job}`) ||
    (view.event && !(eventId >= 1 && eventId <= environment.lastEventId) && `event ${view.event}`);
  const [criticalOnly, setCriticalOnly] = useState(false);
  const isLong = spans.length > ROWS_IN_VIEW && timeline.criticalPath.length > 0;

  const intro = (
    <>
      {job.cause && job.id !== environment.job.id && (
        <div className="border-b p-3">
          <CauseBanner
            cause={job.cause}
            kind={job.kind}
            timeline={timeline}
            onSelect={selection.onSelect}
          />
        </div>
      )}
      {summary && (
        <div className="flex flex-wrap justify-between gap-x-6 gap-y-2 border-b px-4 py-2.5 text-dense">
          <p className="flex flex-1 basis-64 gap-2 wrap-anywhere">
            <Route className="mt-0.5 text-accent" />
            {summary}
          </p>
          {isLong && tab === 'timeline' && (
            <label className="flex items-center gap-2 self-start">
              <Switch
                checked={criticalOnly}
                onChange={({ target }) => setCriticalOnly(target.checked)}
              />
              Only the critical path
            </label>
          )}
        </div>
      )}
      {spans.length === 0 && <PanelNote>{withoutSpans(job)}</PanelNote>}
      {job.status === 'succeeded' &&
        spans.length > 0 &&
        spans.every(({ startedAt }) => !startedAt) && (
          <p className="border-b px-4 py-2.5 text-dense text-muted">
            There are no events for single resources, so their times are not known.
          </p>
        )}
    </>
  );
  const detail = selected && (
    <SpanDetail
      environmentId={environment.id}
      timeline={timeline}
      span={selected}
      onSelect={selection.onSelect}
      onShowEvents={() => onView({ view: 'events' })}
    />
  );

  return (
    <Tabs.Root
      value={tab}
      onValueChange={(next) =>
        onView({
          view: next === firstTab ? undefined : next,
          event: undefined,
          resource: next === 'events' ? undefined : view.resource,
        })
      }
      asChild
    >
      <section id="job" aria-label="Job" className="min-w-0 card">
        <div className="flex flex-wrap items-center justify-between gap-x-4 border-b">
          <TabList aria-label="Views">
            {Object.entries(TABS).map(([value, label]) => (
              <Tab key={value} value={value} className="h-11">
                {label}
              </Tab>
            ))}
          </TabList>
          {jobs.length > 1 && tab !== 'resources' && (
            <Select
              aria-label="Job"
              className="m-1 max-sm:mx-3 max-sm:mb-2 max-sm:w-full"
              value={tab === 'events' ? (chosenJob ?? '') : job.number}
              onChange={({ target: { value } }) =>
                onView({
                  job:
                    tab !== 'events' && Number(value) === environment.timelineJob
                      ? undefined
                      : value,
                })
              }
            >
              {tab === 'events' && <option value="">All jobs</option>}
              {jobs.toReversed().map((each) => (
                <option key={each.id} value={each.number}>
                  {each.number}. {KIND_LABELS[each.kind]}, {jobLook(each).label.toLowerCase()}
                </option>
              ))}
            </Select>
          )}
        </div>
        <div className="border-b p-3 empty:hidden">
          <ProblemBanner error={isTransient(error) ? null : error} />
        </div>
        {unknown && (
          <p role="status" className="border-b bg-warning-soft px-4 py-2 text-dense wrap-anywhere">
            This environment has no {unknown}.
          </p>
        )}
        <Tabs.Content value="timeline" tabIndex={-1} className={CONTENT}>
          {intro}
          {spans.length > 0 && (
            <Chart key={job.id} {...selection} criticalOnly={isLong && criticalOnly} />
          )}
          {spans.length > 0 && <Legend timeline={timeline} />}
          {detail}
        </Tabs.Content>
        <Tabs.Content value="graph" tabIndex={-1} className={CONTENT}>
          {intro}
          {spans.length > 0 && <StatusGraph key={job.id} {...selection} />}
          {detail}
        </Tabs.Content>
        <Tabs.Content value="events" tabIndex={-1} className={CONTENT}>
          <EventTable
            environment={environment}
            jobs={jobs}
            job={chosenJob}
            source={events}
            view={view}
            onView={onView}
          />
        </Tabs.Content>
        <Tabs.Content value="resources" tabIndex={-1} className={CONTENT}>
          <Resources environment={environment} />
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}

function withoutSpans(job: Timeline['job']): string {
  if (job.kind === 'adopt')
    return "An adoption changes no resource. The stack's history is under Events.";
  return job.kind === 'update' && isActiveJob(job)
    ? 'Resources appear once the update starts.'
    : 'This job has no resources to show.';
}

/** The page already says when it is reconnecting. */
function isTransient(error: Error | null): boolean {
  return error instanceof ApiError && error.transient;
}
