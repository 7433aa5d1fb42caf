import { rounded } from '@/lib/domain/cost/dollars';
import { monthStart } from '@/lib/domain/cost/report';
import type { Tx } from '@/lib/server/db/client';

interface Scope {
  targetIds?: string[];
  teamId?: string;
  /** Left out of `ahead` only. */
  exceptEnvironmentId?: string;
}

/**
 * Estimated USD in the calendar month (UTC) of `now`: spent so far, and still to come before
 * leases or the month end. What sleeps counts ahead as awake, since nothing stops it from waking.
 * A team has spent what its members did while they were in it, and has its present ones' ahead.
 */
export async function committedSpend(
  tx: Tx,
  { targetIds, teamId, exceptEnvironmentId }: Scope,
  now: Date,
): Promise<{ spent: number; ahead: number }> {
  const start = monthStart(now);
  const end = monthStart(now, 1);
  const targets = targetIds ?? null;
  const team = teamId ?? null;
  const [{ spent, ahead }] = await tx.$queryRaw<[{ spent: number; ahead: number }]>`
    SELECT (
      SELECT coalesce(sum(hourly * date_part('epoch',
        least("endsAt", ${now}::timestamptz) - greatest("startsAt", ${start}::timestamptz))), 0)
      FROM "Span"
      WHERE ("endsAt" IS NULL OR "endsAt" > ${start}::timestamptz)
        AND "startsAt" < ${now}::timestamptz
        AND (${targets}::text[] IS NULL OR "targetId" = ANY(${targets}))
        AND (${team}::text IS NULL OR ${team} = ANY("teamIds"))
    ) / 3600 AS spent, (
      SELECT coalesce(sum(s.committed * greatest(0, date_part('epoch',
        least(e."expiresAt", ${end}::timestamptz) - ${now}::timestamptz))), 0)
      FROM "Span" s JOIN "Environment" e ON e.id = s."environmentId"
      WHERE s."endsAt" IS NULL AND e.id IS DISTINCT FROM ${exceptEnvironmentId ?? null}
        AND (${targets}::text[] IS NULL OR s."targetId" = ANY(${targets}))
        AND (${team}::text IS NULL
          OR s."ownerId" IN (SELECT "principalId" FROM "Membership" WHERE "teamId" = ${team}))
    ) / 3600 AS ahead`;
  return { spent: rounded(spent), ahead: rounded(ahead) };
}
