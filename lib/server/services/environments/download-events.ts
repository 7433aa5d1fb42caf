import type { EnvironmentEvent, EventFilterQuery } from '@/lib/contracts/environments';
import { csvOf } from '@/lib/server/core/csv';
import type { Context, Download } from '../context';
import { matchingRef, noSuchEnvironment } from './access';
import { eventReader } from './list-events';

const COLUMNS: (keyof EnvironmentEvent)[] = [
  ...(['id', 'at', 'jobId', 'stack', 'within', 'logicalId', 'resourceType', 'physicalId'] as const),
  ...(['status', 'detail', 'reason'] as const),
];

export async function downloadEvents(
  context: Context,
  ref: string,
  filter: EventFilterQuery,
): Promise<Download> {
  const { db } = context;
  const environment = await db.environment.findFirst({ where: matchingRef(context, ref) });
  if (!environment) throw noSuchEnvironment(ref);
  const { id, name } = environment;
  const batchesOf = await eventReader(db, id, filter);
  async function* chunks() {
    yield csvOf([COLUMNS], { bom: true });
    for await (const batch of batchesOf())
      yield csvOf(batch.map((event) => COLUMNS.map((column) => event[column])));
  }
  return { name: `${name}-events.csv`, chunks: chunks() };
}
