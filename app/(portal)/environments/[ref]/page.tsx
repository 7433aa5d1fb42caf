import type { Metadata } from 'next';
import { queryOf, type PageProps } from '@/app/search-params';
import { EnvironmentView } from '@/components/environment/environment-view';
import { WaitingView } from '@/components/environment/waiting-view';
import { jobNumberIn } from '@/components/timeline/view';
import { hasStarted } from '@/lib/domain/lifecycle/status';
import { orNotFound, pageContext } from '@/lib/server/http/page';
import { getEnvironment } from '@/lib/server/services/environments/get';
import { listEvents } from '@/lib/server/services/environments/list-events';
import { getExpiry } from '@/lib/server/services/leases/hold';
import { listShares } from '@/lib/server/services/sharing/shares';
import { getTimeline } from '@/lib/server/services/timeline/get';

/** The view writes the title and the icon itself, to keep the live status in them. */
export const metadata: Metadata = { title: null, icons: null };

/** The event table starts with this many, and fetches the rest when it is opened. */
const LATEST_EVENTS = 50;

export default async function EnvironmentPage(props: PageProps<{ ref: string }>) {
  const context = await pageContext();
  const environment = await orNotFound(getEnvironment(context, (await props.params).ref));
  if (!hasStarted(environment)) return <WaitingView key={environment.id} rendered={environment} />;
  const { id, timelineJob, lastEventId } = environment;
  const named = jobNumberIn(await queryOf(props), timelineJob - 1);
  const [{ hold }, events, latest, earlier, shares] = await Promise.all([
    getExpiry(context),
    listEvents(context, id, {
      after: Math.max(0, lastEventId - LATEST_EVENTS),
      limit: LATEST_EVENTS,
    }),
    getTimeline(context, id, timelineJob),
    // A sleep or a waking has a number and no timeline, and the view says so.
    named ? getTimeline(context, id, named).catch(() => undefined) : undefined,
    listShares(context, id),
  ]);
  return (
    <EnvironmentView
      key={id}
      environment={environment}
      events={events.items}
      timelines={earlier ? [latest, earlier] : [latest]}
      hold={hold}
      shares={shares.items}
      reader={{ id: context.actor.id, role: context.actor.role }}
    />
  );
}
