import type { EnvironmentDetail, EnvironmentEvent } from '@/lib/contracts/environments';
import type { Timeline } from '@/lib/contracts/timeline';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { canCancel } from '@/lib/domain/lifecycle/status';
import { eventLine, lostContactLines } from '../output/environment';
import { cancelAdvice, stallLines } from '../output/job';
import { colorsFor, isTerminal, print } from '../output/print';
import { localClock } from '../output/time';
import { RECONNECTING } from './live-view';

/** Shows one job's progress. It is given only text that has been made harmless. */
export interface Printer {
  onEvent(event: EnvironmentEvent): void;
  onEnvironment(environment: EnvironmentDetail): void;
  /** Absent where there are no bars to draw. */
  onTimeline?(timeline: Timeline): void;
  onConnection(connected: boolean): void;
  close(): void;
}

export async function printerFor(
  stream: NodeJS.WriteStream,
  environment: EnvironmentDetail,
): Promise<Printer> {
  const canRedraw = isTerminal(stream) && stream.columns > 0 && stream.rows > 1;
  if (!canRedraw) return plainPrinter(stream);
  // Its Unicode tables would slow the start of every command.
  const { livePrinter } = await import('./live-printer');
  return livePrinter(stream, environment);
}

function plainPrinter(stream: NodeJS.WriteStream): Printer {
  const colors = colorsFor(stream);
  return {
    ...noticePrinter(stream),
    onEvent: (event) => print(eventLine(localClock(event.at), event, colors), stream),
    close() {},
  };
}

/** Says once when something stalls, when the portal or AWS goes out of reach, and when it is back. */
export function noticePrinter(
  stream: NodeJS.WriteStream,
): Pick<Printer, 'onEnvironment' | 'onConnection'> {
  let lastNotice = '';
  let wasConnected = true;
  let wasWaiting = false;
  const stalled = new Set<string>();
  return {
    onEnvironment({ lostContact, job, name, updatedAt }) {
      for (const stall of job.stalls.filter((each) => !stalled.has(pathOf(each)))) {
        stalled.add(pathOf(stall));
        const advice = canCancel(job) ? [cancelAdvice(name, job)] : [];
        print([...stallLines(stall, Date.parse(updatedAt)), ...advice], stream);
      }
      const isWaiting = job.status === 'awaiting_confirmation';
      if (isWaiting && !wasWaiting)
        print(`The update waits for a yes: stacklease show ${name}`, stream);
      wasWaiting = isWaiting;
      const notice = lostContact ? lostContactLines(lostContact).join('\n') : '';
      if (notice !== lastNotice) print(notice || 'Back in contact with AWS.', stream);
      lastNotice = notice;
    },
    onConnection(connected) {
      if (connected !== wasConnected)
        print(connected ? 'The portal is back.' : RECONNECTING, stream);
      wasConnected = connected;
    },
  };
}
