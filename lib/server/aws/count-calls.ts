import { awsCalls } from '@/lib/server/core/metrics';
import { toFailure } from './failure';

interface Report {
  clientName?: string;
  commandName?: string;
  error?: unknown;
}

function count({ clientName, commandName, error }: Report): void {
  // The SDK also logs plain sentences.
  if (!clientName || !commandName) return;
  awsCalls.inc({
    service: clientName.replace(/Client$/, ''),
    operation: commandName.replace(/Command$/, ''),
    outcome: error ? toFailure(error).kind : 'ok',
  });
}

/** A logger for the SDK, to which every client reports each call. It writes nothing. */
export const callCounter = { debug() {}, warn() {}, info: count, error: count };
