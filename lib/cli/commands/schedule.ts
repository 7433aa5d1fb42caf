import { Option, type Command } from 'commander';
import { ownTimeZone } from '@/lib/client/bookings';
import { environmentArgument, examples } from '../arguments';
import { scheduleLine, sleepLines } from '../output/lease';
import { remote, type Portal } from '../remote';

interface ScheduleOptions {
  days?: string[];
  wakeAt?: string;
  sleepAt?: string;
  awakeFor?: string;
  off?: boolean;
}

export function addSchedule(program: Command): void {
  program
    .command('schedule')
    .summary('Have an environment wake and sleep at set times')
    .description("Show or set an environment's weekly hours, in its owner's time zone.")
    .addArgument(environmentArgument())
    .option('--days <days...>', 'when it wakes, such as mon-fri or sat,sun (default: mon-fri)')
    .option('--wake-at <time>', 'such as 09:00')
    .option('--sleep-at <time>', 'such as 21:00 or 9pm')
    .addOption(
      new Option('--awake-for <duration>', 'in place of --sleep-at, such as 12h').conflicts(
        'sleepAt',
      ),
    )
    .addOption(
      new Option('--off', 'remove the schedule').conflicts([
        'days',
        'wakeAt',
        'sleepAt',
        'awakeFor',
      ]),
    )
    .addHelpText(
      'after',
      examples('schedule demo --wake-at 09:00 --sleep-at 19:00', 'schedule demo --off'),
    )
    .action(remote(schedule));
}

/** What is not named is kept. */
async function schedule({ api, show }: Portal, ref: string, options: ScheduleOptions) {
  const { days, wakeAt, sleepAt, awakeFor, off } = options;
  const params = { ref };
  let environment = await (off ? api.removeSchedule({ params }) : api.getEnvironment({ params }));
  const isSetting = (days ?? wakeAt ?? sleepAt ?? awakeFor) !== undefined;
  if (isSetting) {
    // Whoever has never opened the pages has no time zone yet, and means this machine's.
    if (!(await api.getPreferences()).timeZone && (await api.getMe()).kind === 'person')
      await api.putPreferences({
        body: { timeZone: ownTimeZone() },
      });
    const kept = environment.schedule;
    const keptLength = kept && !wakeAt && !sleepAt ? `${kept.awakeSeconds}s` : undefined;
    const length = awakeFor ?? keptLength;
    const body = {
      days: days?.join(' ') ?? kept?.days ?? 'mon-fri',
      wakeAt: wakeAt ?? kept?.wakeAt ?? '',
      ...(length === undefined ? { sleepAt: sleepAt ?? kept?.sleepAt } : { awakeFor: length }),
    };
    environment = await api.putSchedule({ params, body });
  }
  show(environment, (safe) => [
    scheduleLine(safe) ?? `${safe.name} has no schedule.`,
    ...(isSetting ? sleepLines(safe) : []),
  ]);
}
