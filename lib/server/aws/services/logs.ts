import { CloudWatchLogsClient, paginateFilterLogEvents } from '@aws-sdk/client-cloudwatch-logs';
import type { ClientConfig } from '../session';

/** A page holds up to 1 MB, and can be empty though more follow. */
const MAX_PAGES = 10;
const KEPT_EVENTS = 400;

/** The last events of a log group, from all its streams. */
export async function readLog(
  config: ClientConfig,
  logGroupName: string,
  from: Date,
  to: Date,
): Promise<string> {
  const client = new CloudWatchLogsClient(config);
  let messages: string[] = [];
  let pages = 0;
  try {
    const request = { logGroupName, startTime: from.getTime(), endTime: to.getTime() };
    for await (const { events = [] } of paginateFilterLogEvents({ client }, request)) {
      messages = [...messages, ...events.map(({ message = '' }) => message.trimEnd())].slice(
        -KEPT_EVENTS,
      );
      if (++pages === MAX_PAGES) break;
    }
    return messages.join('\n');
  } finally {
    client.destroy();
  }
}
