'use client';

import {
  CalendarClock,
  CheckCheck,
  CircleCheck,
  CircleMinus,
  CircleX,
  Hourglass,
  Inbox as Tray,
  Settings2,
  ShieldAlert,
  Stamp,
  TriangleAlert,
  Users,
  type LucideIcon,
} from 'lucide-react';
import { ProblemBanner } from '@/components/api/problem-banner';
import { SimulatedBadge } from '@/components/ui/badge';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Link } from '@/components/ui/link';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { Time } from '@/components/ui/time';
import { TONE_TEXT, type Tone } from '@/components/ui/tone';
import type { Page } from '@/lib/contracts/common';
import type { Notification } from '@/lib/contracts/notifications';
import type { NoticeKind } from '@/lib/domain/notices/kinds';
import { useInbox, useMarkRead } from './use-inbox';

const MARKS: Record<NoticeKind, [LucideIcon, Tone]> = {
  ready: [CircleCheck, 'success'],
  failed: [CircleX, 'danger'],
  expiring: [Hourglass, 'warning'],
  deleted: [CircleMinus, 'neutral'],
  stuck: [TriangleAlert, 'danger'],
  admin: [ShieldAlert, 'warning'],
  shared: [Users, 'neutral'],
  approval: [Stamp, 'warning'],
  late: [CalendarClock, 'warning'],
};

export function Inbox({
  cursor,
  rendered,
}: {
  cursor?: string;
  rendered: Page<Notification> & { unread: number };
}) {
  const { data, isFetchedAfterMount } = useInbox({ cursor });
  const { items, nextCursor, unread } = (isFetchedAfterMount && data) || rendered;
  const markRead = useMarkRead();
  return (
    <>
      <PageHeader
        title="Inbox"
        actions={
          <>
            {unread > 0 && (
              <Button
                icon={<CheckCheck />}
                busy={markRead.busy}
                onClick={() => markRead.run(undefined)}
              >
                Mark all read
              </Button>
            )}
            <ButtonLink href="/preferences" icon={<Settings2 />}>
              Preferences
            </ButtonLink>
          </>
        }
      />
      <ProblemBanner error={markRead.error} />
      {items.length === 0 ? (
        <EmptyState icon={Tray} title="Nothing yet">
          You hear here when an environment is ready, has failed, is about to expire or is gone.
        </EmptyState>
      ) : (
        <ul aria-label="Notifications" className="divide-y overflow-hidden card">
          {items.map((item) => (
            <Item key={item.id} item={item} onOpen={() => markRead.run([item.id])} />
          ))}
        </ul>
      )}
      <Pager path="/inbox" query={{ cursor }} nextCursor={nextCursor} />
    </>
  );
}

function Item({ item, onOpen }: { item: Notification; onOpen: () => void }) {
  const { kind, title, text, path, read, simulated, createdAt } = item;
  const [Icon, tone] = MARKS[kind];
  return (
    <li className="relative flex gap-3 px-4 py-3 hover:bg-sunken/60">
      <Icon className={`mt-0.5 ${TONE_TEXT[tone]}`} />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2">
          <Link href={path} onClick={onOpen} className={`stretched ${read ? '' : 'font-semibold'}`}>
            {title}
          </Link>
          {simulated && <SimulatedBadge />}
          <span className="ml-auto flex items-center gap-2 text-dense text-muted">
            <Time at={createdAt} />
            {!read && (
              <span role="img" aria-label="Unread" className="size-2 rounded-full bg-action" />
            )}
          </span>
        </div>
        <p className="text-dense whitespace-pre-line text-muted">{text}</p>
      </div>
    </li>
  );
}
