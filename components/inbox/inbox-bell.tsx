'use client';

import { Bell } from 'lucide-react';
import { useEffect } from 'react';
import { api } from '@/components/api/client';
import { ButtonLink } from '@/components/ui/button';
import { ownTimeZone } from '@/lib/client/bookings';
import { useInbox } from './use-inbox';

const MOST_COUNTED = 99;

export function InboxBell({ hasTimeZone }: { hasTimeZone: boolean }) {
  const unread = useInbox({ limit: 1 }).data?.unread ?? 0;
  // Warnings and schedules go by it, and the browser knows it without asking.
  useEffect(() => {
    const timeZone = ownTimeZone();
    if (!hasTimeZone) api.putPreferences({ body: { timeZone } }).catch(() => {});
  }, [hasTimeZone]);

  return (
    <ButtonLink
      href="/inbox"
      variant="quiet"
      size="icon"
      className="relative -mx-2"
      aria-label={unread > 0 ? `Inbox, ${unread} unread` : 'Inbox'}
      icon={<Bell />}
    >
      {unread > 0 && (
        <span className="absolute -top-1 left-3.5 min-w-4 rounded-full bg-action px-1 text-center text-[10px]/4 text-on-action tabular-nums">
          {Math.min(unread, MOST_COUNTED)}
        </span>
      )}
    </ButtonLink>
  );
}
