import type { Command } from 'commander';
import { ownTimeZone } from '@/lib/client/bookings';
import { meansNow } from '@/lib/domain/bookings/time';
import { warn } from '../output/print';

export interface TimingOptions {
  readyBy?: string;
  repeat?: string | string[];
  timeZone?: string;
}

export function addTimingOptions(command: Command): Command {
  return command
    .option(
      '--repeat <days>',
      'book it again on these days, such as weekdays or mon,thu; or "none"',
    )
    .option('--time-zone <zone>', "that of the time (default: this machine's)");
}

/** A time is typed by the clock in front of whoever types it. */
export function timingOf({ readyBy, repeat, timeZone }: TimingOptions): TimingOptions {
  return {
    readyBy,
    repeat,
    timeZone: timeZone ?? (readyBy === undefined ? undefined : ownTimeZone()),
  };
}

/** For an environment that has been launched. */
export function warnIfNotBooked(name: string, { readyBy }: TimingOptions): void {
  if (readyBy && !meansNow(readyBy))
    warn([`Nothing was booked, since ${name} has been launched already. Book under another name.`]);
}
