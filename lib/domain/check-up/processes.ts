import { duration } from '@/lib/domain/duration';
import { counted } from '@/lib/domain/words';
import { checksOf, type Area, type Check } from './check';

const CLOCK_SLACK_MS = 2000;
/** From here on, sign-in providers and webhook receivers start to refuse. */
const CLOCK_LIMIT_MS = 60_000;

export interface ProcessFacts {
  host: string;
  version: string;
  works: boolean;
  publicUrl: string;
  keyId: string;
  migrations: number;
  clockAheadMs: number;
}

/** As the database, or the process that was asked, has them. */
export interface Expected {
  publicUrl: string;
  keyId: string;
  migrations: number;
}

/** Whether the running processes agree with the database and each other, and one of them works. */
export function checkProcesses(processes: ProcessFacts[], expected: Expected): Check[] {
  const { keyId, migrations, publicUrl } = expected;
  /** One check for each different fault, or else the good news. */
  function inEach(
    area: Area,
    faultOf: (process: ProcessFacts, as: ReturnType<typeof checksOf>) => Check | false,
    good?: string,
  ) {
    const faults = processes.flatMap((process) => faultOf(process, checksOf(area)) || []);
    const distinct = [...new Map(faults.map((fault) => [fault.message, fault])).values()];
    return distinct.length === 0 && good ? [checksOf(area).passed(good)] : distinct;
  }
  const workers = processes.filter(({ works }) => works).length;

  return [
    ...inEach(
      'migrations',
      ({ host, version, migrations: known }, { warning }) =>
        known < migrations &&
        warning(
          `Stacklease ${version} on ${host} is older than the database, and would not start again.`,
          'Finish the upgrade, by running the new version there.',
        ),
      `All ${migrations} migrations are applied.`,
    ),
    ...inEach(
      'key',
      ({ host, keyId: own }, { failed }) =>
        own !== keyId &&
        failed(
          `A process on ${host} encrypts under the key ${own}, and the database is under ${keyId}.`,
          'Restart it with the same STACKLEASE_SECRET as the others.',
        ),
      `Every process has the database's key, ${keyId}.`,
    ),
    ...inEach(
      'address',
      ({ host, publicUrl: own }, { warning }) =>
        own !== publicUrl &&
        warning(
          `A process on ${host} makes links to ${own}, and not to ${publicUrl}.`,
          'Give every process the same STACKLEASE_URL, workers too.',
        ),
    ),
    ...inEach(
      'clock',
      ({ host, clockAheadMs: ms }, { warning, failed }) =>
        Math.abs(ms) > CLOCK_SLACK_MS &&
        (Math.abs(ms) > CLOCK_LIMIT_MS ? failed : warning)(
          `The clock of ${host} is ${duration(Math.abs(ms))} ${ms > 0 ? 'ahead of' : 'behind'} the database's.`,
          'Turn on time synchronisation (NTP) on both machines.',
        ),
      `Every clock is within ${duration(CLOCK_SLACK_MS)} of the database's.`,
    ),
    workers > 0
      ? checksOf('workers').passed(`${counted(workers, 'worker')} alive.`)
      : checksOf('workers').failed(
          'No worker is alive, so nothing launches, expires or is sent.',
          'Run "stacklease start --only worker" with the same settings.',
        ),
  ];
}
