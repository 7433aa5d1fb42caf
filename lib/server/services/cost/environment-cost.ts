import type { EnvironmentCost } from '@/lib/contracts/cost';
import { rounded, sumOf } from '@/lib/domain/cost/dollars';
import { HOUR } from '@/lib/domain/typed-time';
import { databaseNow } from '@/lib/server/db/clock';
import type { Context } from '../context';
import { environmentIdOf } from '../environments/access';
import { estimateOfRevision } from './bills';

function hoursBetween(start: Date, end: Date): number {
  return Math.max(0, Number(end) - Number(start)) / 1000 / HOUR;
}

export async function getEnvironmentCost(context: Context, ref: string): Promise<EnvironmentCost> {
  const { db } = context;
  const id = await environmentIdOf(db, context, ref);
  const { desiredRevisionId, expiresAt, target } = await db.environment.findUniqueOrThrow({
    where: { id },
    select: { desiredRevisionId: true, expiresAt: true, target: true },
  });
  const spans = await db.span.findMany({
    where: { environmentId: id },
    select: { hourly: true, unpriced: true, asleep: true, startsAt: true, endsAt: true },
  });
  const now = await databaseNow(db);
  const open = spans.find(({ endsAt }) => !endsAt);
  return {
    simulated: target.simulated,
    now: open ? { hourly: open.hourly, unpriced: open.unpriced, asleep: open.asleep } : null,
    spent: sumOf(
      spans.map((span) => span.hourly * hoursBetween(span.startsAt, span.endsAt ?? now)),
    ),
    remaining: open && expiresAt ? rounded(open.hourly * hoursBetween(now, expiresAt)) : null,
    estimate: await estimateOfRevision(db, desiredRevisionId, target.region),
  };
}
