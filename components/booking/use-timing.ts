import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { findingsOf } from '@/components/api/use-action';
import { useSettled } from '@/components/ui/use-settled';
import { ownTimeZone } from '@/lib/client/bookings';
import type { Booking } from '@/lib/contracts/bookings';
import type { ForecastRequest } from '@/lib/contracts/forecasts';
import { writeMoment } from '@/lib/domain/bookings/time';
import { DAY, type Weekday } from '@/lib/domain/typed-time';

export interface When {
  /** As a field for a date and time has it. */
  readyBy: string;
  timeZone: string;
  repeat: Weekday[];
}

function whenOf({ readyBy, timeZone, repeat }: Booking): When {
  return { readyBy: writeMoment(new Date(readyBy), timeZone, 'T'), timeZone, repeat };
}

export function tomorrowMorning(): When {
  const timeZone = ownTimeZone();
  const [date] = writeMoment(new Date(Date.now() + DAY * 1000), timeZone).split(' ');
  return { readyBy: `${date}T09:00`, timeZone, repeat: [] };
}

const PAUSE_MS = 300;

export type Timing = ReturnType<typeof useTiming>;

/** A form's time, and how the portal reads it, asked again whenever typing pauses. */
export function useTiming(
  slug: string,
  launch: ForecastRequest,
  booking: Booking | null | undefined,
) {
  const [when, setWhen] = useState(() => (booking ? whenOf(booking) : undefined));
  const asked = useSettled(
    when?.readyBy ? JSON.stringify({ ...launch, ...when }) : undefined,
    PAUSE_MS,
  );
  const { data, error } = useQuery({
    queryKey: ['booking-plan', slug, asked],
    queryFn: ({ signal }) =>
      api.planBooking({ params: { slug }, body: JSON.parse(asked ?? '') as When, signal }),
    enabled: asked !== undefined,
    placeholderData: keepPreviousData,
    retry: false,
    gcTime: 0,
  });
  const fault = findingsOf(error).find(({ field }) => field === 'readyBy');
  return {
    when,
    set: (next: When | undefined) => setWhen(next),
    plan: when && !error ? data : undefined,
    fault: when && fault,
  };
}
