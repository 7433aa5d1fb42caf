import type { Command } from 'commander';
import { allPages } from '@/lib/client/api';
import { bookedTime, daysLabel } from '@/lib/client/bookings';
import type { Environment } from '@/lib/contracts/environments';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { environmentArgument, examples } from '../arguments';
import { addTimingOptions, timingOf, type TimingOptions } from '../launch/timing';
import { bookingLines } from '../output/booking';
import { statusLabel } from '../output/environment';
import { table } from '../output/layout';
import { remote } from '../remote';

export function addBooking(program: Command): void {
  const booking = program
    .command('booking')
    .summary('List, move and cancel bookings')
    .description('List, move and cancel bookings. To make one, give "up" a --ready-by.')
    .addHelpText(
      'after',
      examples(
        'up demo --blueprint cassandra-cluster --ready-by "tomorrow 9am" --repeat weekdays',
        'booking move demo fri 14:30',
        'booking move demo now',
      ),
    );
  booking
    .command('list')
    .description('List the bookings that have yet to start, or that repeat')
    .action(
      remote(async ({ api, show }) => {
        const all = await allPages((cursor) => api.listEnvironments({ query: { cursor } }));
        const booked = all.filter(readyBy);
        show(
          booked.sort((one, other) => readyBy(one).localeCompare(readyBy(other))),
          describeAll,
        );
      }),
    );
  const move = booking
    .command('move')
    .description('Move a booking, or change the days on which it repeats')
    .addArgument(environmentArgument())
    .argument('[time...]', 'such as 2027-01-04 09:00, mon 9am, in 2h, or now');
  addTimingOptions(move).action(
    remote(async ({ api, show }, ref: string, words: string[], options: TimingOptions) => {
      const body = timingOf({ ...options, readyBy: words.join(' ') || undefined });
      if (Object.values(body).every((value) => value === undefined))
        move.error('error: give a time, or --repeat');
      show(await api.moveBooking({ params: { ref }, body }), bookingLines);
    }),
  );
  booking
    .command('cancel')
    .description('Cancel a booking. One that has started runs on, and is not repeated.')
    .addArgument(environmentArgument())
    .action(
      remote(async ({ api, show }, ref: string) =>
        show(await api.cancelBooking({ params: { ref } }), ({ name, status }) =>
          status === 'deleted'
            ? `Cancelled the booking of ${name}.`
            : `${name} has started, and runs on. No other follows.`,
        ),
      ),
    );
}

function readyBy({ status, booking }: Environment): string {
  return (isWaiting(status) ? booking?.readyBy : booking?.nextReadyBy) ?? '';
}

function describeAll(environments: Environment[]): string[] {
  if (environments.length === 0)
    return ['There are no bookings. Make one with "stacklease up --ready-by".'];
  return table(environments, {
    name: ({ name }) => name,
    'ready by': (environment) =>
      environment.booking ? bookedTime(readyBy(environment), environment.booking) : '',
    repeats: ({ booking }) => daysLabel(booking?.repeat ?? []) || '-',
    status: (environment) => (environment.booking?.risk ? 'at risk' : statusLabel(environment)),
    owner: ({ owner }) => owner.name,
  });
}
