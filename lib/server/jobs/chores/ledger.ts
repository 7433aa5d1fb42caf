import { inputsInForce } from '@/lib/domain/blueprint/compile';
import { Environment } from '@/lib/domain/checks/model/environment';
import { unevaluated, type Bill } from '@/lib/domain/cost/bill';
import { billOf } from '@/lib/domain/cost/bill-of';
import { spanRateOf } from '@/lib/domain/cost/span';
import { isRefusal } from '@/lib/server/core/errors';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { lockEnvironment } from '@/lib/server/db/locks';
import { contentsOf } from '@/lib/server/services/blueprints/contents';
import type { Runtime } from '@/lib/server/services/context';
import { findBill, storeBill } from '@/lib/server/services/cost/bills';
import { estimateOfBill } from '@/lib/server/services/cost/estimate';
import { meter } from '@/lib/server/services/cost/meter';
import { editionOfRates } from '@/lib/server/services/cost/rate-rows';
import { placeOf } from '@/lib/server/services/environments/resolve-request';

const BATCH = 50;
const UNREADABLE = [unevaluated('All', 'Resources', 'Their templates cannot be read')];

/** Follows what changes a span without a job: the rates, the owner's teams, a corrected status. */
export async function keepLedger(runtime: Runtime): Promise<boolean> {
  const { db } = runtime;
  if (await priceEarlierSpans(runtime)) return true;
  const behind = await db.$queryRaw<{ id: string }[]>`
    SELECT e.id FROM "Span" s
    JOIN "Environment" e ON e.id = s."environmentId"
    LEFT JOIN (
      SELECT "principalId", array_agg("teamId") AS ids FROM "Membership" GROUP BY 1
    ) m ON m."principalId" = s."ownerId"
    WHERE s."endsAt" IS NULL AND (
      s.edition <> ${await editionOfRates(db)} OR s.status <> e.status::text
      OR NOT (s."teamIds" @> coalesce(m.ids, '{}') AND s."teamIds" <@ coalesce(m.ids, '{}')))
    LIMIT ${BATCH}`;
  for (const { id } of behind)
    await db.$transaction(async (tx) => {
      await lockEnvironment(tx, id);
      // It may have been released since.
      if (await tx.environment.count({ where: { id } })) await meter(tx, id);
    });
  return behind.length === BATCH;
}

/** Prices, at today's rates, the spans of one revision from before there were bills. */
async function priceEarlierSpans(runtime: Runtime): Promise<boolean> {
  const { db } = runtime;
  const span = await db.span.findFirst({ where: { edition: null } });
  if (!span) return false;
  const { revisionId, environmentId } = span;
  const target = await db.target.findUniqueOrThrow({ where: { id: span.targetId } });
  const bill =
    (await findBill(db, revisionId)) ??
    (await earlierBill(runtime, revisionId, placeOf(target, span.name)));
  await db.$transaction(async (tx) => {
    await lockEnvironment(tx, environmentId);
    await storeBill(tx, revisionId, bill);
    const edition = await editionOfRates(tx);
    const { lines, hourly: committed } = await estimateOfBill(tx, bill, target.region);
    for (const asleep of [false, true])
      await tx.span.updateMany({
        where: { revisionId, asleep, edition: null },
        // With no status, the open one is compared with its environment next.
        data: { ...spanRateOf(bill, lines, asleep), committed, edition, status: '' },
      });
  });
  return true;
}

async function earlierBill(
  runtime: Runtime,
  id: string,
  place: ReturnType<typeof placeOf>,
): Promise<Bill> {
  const revision = await runtime.db.revision.findUnique({
    where: { id },
    select: { parameters: true, version: { select: { id: true, hash: true } } },
  });
  if (!revision) return UNREADABLE;
  const inputs = Object.fromEntries(
    jsonColumn(revision, 'parameters').map(({ name, value }) => [name, value]),
  );
  try {
    const contents = await contentsOf(runtime, revision.version);
    return billOf(new Environment(contents, inputsInForce(contents, inputs), place));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return UNREADABLE;
  }
}
