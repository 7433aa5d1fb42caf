import { Prisma } from '@/lib/generated/prisma/client';
import type { Db } from '@/lib/server/db/client';

/** A step that waits on the follower. `FOLLOWED_STACKS` says the same in SQL. */
export const FOLLOWED_STEP = { status: 'running', following: true } satisfies Prisma.StepWhereInput;

const FOLLOWED_STACKS = Prisma.sql`"Step" step
  JOIN "Stack" stack ON stack.id = step."stackId" AND step.status = 'running' AND step.following
  JOIN "Environment" environment ON environment.id = stack."environmentId"
  JOIN "Target" target ON target.id = environment."targetId"`;

export interface QueuedStack {
  id: string;
  targetId: string;
  /** Negative when its read is overdue. */
  dueInMs: number;
  /** Until the last read that is due of any stack in contact. */
  furthestInMs: number | null;
  busyStacks: number;
  readsPerSecond: number;
}

export async function busyScopes(db: Db): Promise<string[]> {
  const targets = await db.$queryRaw<{ scope: string }[]>`
    SELECT DISTINCT target.scope FROM ${FOLLOWED_STACKS}`;
  return targets.map(({ scope }) => scope);
}

/** The first of a scope's followed stacks, in the order that their reads fall due. */
export function headOfQueue(db: Db, scope: string, count: number): Promise<QueuedStack[]> {
  return db.$queryRaw<QueuedStack[]>`
    SELECT stack.id, target.id AS "targetId", target."readsPerSecond",
      (extract(epoch FROM stack."nextReadAt" - now()) * 1000)::float8 AS "dueInMs",
      (extract(epoch FROM
        max(stack."nextReadAt") FILTER (WHERE stack."readFailures" = 0) OVER () - now()
      ) * 1000)::float8 AS "furthestInMs",
      (count(*) OVER ())::int AS "busyStacks"
    FROM ${FOLLOWED_STACKS} WHERE target.scope = ${scope}
    ORDER BY stack."nextReadAt" LIMIT ${count}`;
}
