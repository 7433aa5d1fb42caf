import type { Command } from 'commander';
import { ownTimeZone } from '@/lib/client/bookings';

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
