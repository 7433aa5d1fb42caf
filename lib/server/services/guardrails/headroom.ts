import type { Finding } from '@/lib/domain/finding';
import { countOf, type Footprint } from '@/lib/domain/guardrails/footprint';
import {
  SCARCE,
  SCARCE_KINDS,
  shortageOf,
  type Scarce,
  type Stock,
} from '@/lib/domain/guardrails/headroom';
import { ACTIVE_JOB_STATUSES } from '@/lib/domain/lifecycle/status';
import type { Target } from '@/lib/generated/prisma/client';
import { isAwsFailure } from '@/lib/server/aws/failure';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';

/** For each scarce thing that a request needs: how many, and what the region had when it was asked. */
export type Room = { kind: Scarce; needs: number; stock: Stock }[];

/** A crowd of launches shares one reading, since Service Quotas allows five calls a second. */
const FRESH_FOR_MS = 1000;
/** EC2 can take this long to list what it has made. */
const LISTED_WITHIN_MS = 60_000;

/** It asks AWS, so it comes before the transaction. What cannot be read is left to AWS. */
export async function readRoom(
  { aws }: Context,
  target: Target,
  footprint: Footprint,
  { since = Date.now() - FRESH_FOR_MS } = {},
): Promise<Room | undefined> {
  const reads = SCARCE_KINDS.map(async (kind) => {
    const needs = countOf(footprint, SCARCE[kind].type);
    if (needs === 0) return [];
    try {
      return { kind, needs, stock: await aws.cloudOf(target).readStock(kind, since) };
    } catch (error) {
      if (!isAwsFailure(error)) throw error;
      return [];
    }
  });
  const room = (await Promise.all(reads)).flat();
  return room.length > 0 ? room : undefined;
}

export async function headroomFindings(
  tx: Tx,
  room: Room,
  { environmentId = '', target }: { environmentId?: string; target: Target },
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { kind, needs, stock } of room) {
    const { type } = SCARCE[kind];
    const own = await tx.resource.count({
      where: { stack: { environmentId }, resourceType: type, physicalId: { in: stock.ids } },
    });
    const shortage = shortageOf(kind, stock, {
      wanted: needs - own,
      inFlight: await stillToCome(tx, kind, stock, target, environmentId),
      place: `The account ${target.accountId} in ${target.region}`,
    });
    if (shortage)
      findings.push({
        severity: shortage.isSure ? 'error' : 'warning',
        code: `guardrail_${kind === 'vpcs' ? 'vpc' : 'elastic_ip'}_headroom`,
        message: shortage.message,
      });
  }
  return findings;
}

/** What other launches and updates in that account and region will make, or have made since AWS was asked. */
async function stillToCome(
  tx: Tx,
  kind: Scarce,
  { ids, readAt }: Stock,
  { scope }: Target,
  exceptId: string,
): Promise<number> {
  const [row] = await tx.$queryRaw<{ count: number }[]>`
    SELECT coalesce(sum(greatest(0, planned - (
      SELECT count(*) FROM "Resource" resource JOIN "Stack" stack ON stack.id = resource."stackId"
      WHERE stack."environmentId" = busy.id AND resource."resourceType" = ${SCARCE[kind].type}
        AND resource."physicalId" = ANY(${ids})
    ))), 0)::int AS count
    FROM (
      SELECT environment.id,
        max(CASE WHEN ${kind} = 'vpcs' THEN footprint.vpcs ELSE footprint.addresses END) AS planned
      FROM "Job" job
      JOIN "Environment" environment ON environment.id = job."environmentId"
      JOIN "Target" target ON target.id = environment."targetId"
      LEFT JOIN "Preview" preview ON preview.id = job."previewId"
      JOIN "Footprint" footprint
        ON footprint."revisionId" = coalesce(preview."revisionId", environment."desiredRevisionId")
      WHERE target.scope = ${scope} AND environment.id <> ${exceptId}
        AND environment.status IN ('launching', 'updating', 'ready') AND job.kind IN ('launch', 'update')
        AND (job.status = ANY(${ACTIVE_JOB_STATUSES}::"JobStatus"[])
          OR job.status = 'succeeded' AND job."finishedAt" > ${new Date(Number(readAt) - LISTED_WITHIN_MS)})
      GROUP BY environment.id
    ) busy`;
  return row?.count ?? 0;
}
