import { interleave, nestedKey } from '@/lib/domain/lifecycle/nested';
import { isInProgress, STACK_RESOURCE_TYPE } from '@/lib/domain/lifecycle/stack-status';
import type { Stack } from '@/lib/generated/prisma/client';
import { isRefused } from '@/lib/server/aws/failure';
import type { StackEvent } from '@/lib/server/aws/types';
import { newId } from '@/lib/server/core/ids';
import { later } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { writeAsFollower, type Reading } from './reading';
import { withValidationErrors } from './validation-errors';

export type ReadEvent = StackEvent & { stack: Stack };

/**
 * An event can turn up late, behind the cursor. One that is older than this has been stored, and
 * if it is no longer there, the retention of a day or more has deleted it.
 */
const LATEST_MS = 12 * 3_600_000;

/**
 * Given a stack's events, reads those of its nested stacks that are at work, and gives all that
 * may be new, oldest first. A child is read after its parent, so whatever the parent has said of
 * it is there.
 */
export async function withNestedEvents(
  reading: Reading,
  stack: Stack,
  events: StackEvent[],
): Promise<ReadEvent[]> {
  const firstNew = events.findIndex((each) => each.awsEventId === stack.eventCursor) + 1;
  const news = events.slice(firstNew);
  const since = later(reading.now, -LATEST_MS);
  const unsure = events.filter(({ at }, index) => index >= firstNew || at > since);
  const told = news.length > 0 ? await withValidationErrors(reading, stack, unsure, news) : [];
  let all = told.map((event) => ({ ...event, stack }));
  for (const child of await childrenAtWork(reading, stack, news)) {
    const own = await eventsOf(reading, child);
    all = interleave(all, await withNestedEvents(reading, child, own));
  }
  return all;
}

/** Only the root decides a job, so a child that may not be read just goes unseen. */
async function eventsOf({ cloud }: Reading, { arn, eventCursor }: Stack): Promise<StackEvent[]> {
  try {
    return (arn && (await cloud.readEvents(arn, eventCursor))) || [];
  } catch (error) {
    if (isRefused(error)) return [];
    throw error;
  }
}

async function childrenAtWork(reading: Reading, parent: Stack, news: StackEvent[]) {
  const { db } = reading;
  const named = new Map(
    news.flatMap(({ stackLevel, resourceType, logicalId, physicalId }) =>
      !stackLevel && resourceType === STACK_RESOURCE_TYPE && physicalId?.startsWith('arn:')
        ? [[nestedKey(parent.key, logicalId), physicalId]]
        : [],
    ),
  );
  if (named.size > 0) await recordChildren(reading, parent, named);
  const children = await db.stack.findMany({
    where: { environmentId: parent.environmentId, parentId: parent.id },
  });
  if (children.length === 0) return [];

  // A parent can start on a child a moment before the child's own status shows it.
  const awaited = await db.resource.findMany({
    where: {
      stackId: parent.id,
      resourceType: STACK_RESOURCE_TYPE,
      status: { endsWith: '_IN_PROGRESS' },
    },
  });
  const awaitedKeys = new Set(awaited.map(({ logicalId }) => nestedKey(parent.key, logicalId)));
  return children.filter(
    ({ key, status }) => named.has(key) || awaitedKeys.has(key) || isInProgress(status ?? ''),
  );
}

function recordChildren(reading: Reading, parent: Stack, arns: ReadonlyMap<string, string>) {
  const { id: parentId, environmentId, revisionId, accountId, region } = parent;
  const inherited = { parentId, environmentId, revisionId, accountId, region };
  const data = Array.from(arns, ([key, arn]) => ({
    ...inherited,
    id: newId('stk'),
    key,
    arn,
    name: arn.split('/')[1] ?? arn,
    tags: jsonColumn(parent, 'tags'),
  }));
  return writeAsFollower(reading, (tx) => tx.stack.createMany({ data, skipDuplicates: true }));
}
