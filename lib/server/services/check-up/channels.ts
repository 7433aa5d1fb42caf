import { checksOf, type Check } from '@/lib/domain/check-up/check';
import { listChannels } from '../channels/list';
import type { Context } from '../context';

const { passed, failed } = checksOf('channels');

/** By each one's latest message, since a new one would put a message in front of people. */
export async function checkChannels(context: Context): Promise<Check[]> {
  const { items } = await listChannels(context);
  if (items.length === 0) return [passed('There is none, so warnings reach only the inbox.')];
  return items.map(({ name, last }) => {
    const test = `"stacklease channel test ${name}"`;
    if (!last) return passed(`${name} has had nothing to deliver. ${test} sends a message.`);
    if (!last.error) return passed(`${name} delivered its latest message.`);
    return failed(
      `${name} could not deliver its latest message. ${last.error}`,
      `Correct it on the Channels page, and try it with ${test}.`,
    );
  });
}
