import { MINUTE_MS } from '@/lib/domain/duration';
import type { Target } from '@/lib/generated/prisma/client';
import { isRefused } from '@/lib/server/aws/failure';
import { later } from '@/lib/server/db/clock';
import { lockEnvironment } from '@/lib/server/db/locks';
import type { Context } from '../context';
import { refreshDeadline } from '../leases/deadline';

/** Each export takes a read, so only those of environments that expire this soon are looked into. */
const HORIZON_MS = 10 * MINUTE_MS;

/** Finds the imports that a launch could not tell, before their exporter expires under them. */
export async function findImports({ db, aws }: Context, target: Target, now: Date): Promise<void> {
  const expiring = await db.stack.findMany({
    where: {
      goneAt: null,
      environment: {
        targetId: target.id,
        leaseDueAt: { not: null },
        expiresAt: { lte: later(now, HORIZON_MS) },
      },
    },
    select: { arn: true, environmentId: true },
  });
  if (expiring.length === 0) return;
  const cloud = aws.cloudOf(target);
  try {
    for (const { name, stackArn } of await cloud.listExports(Date.now())) {
      const exporterId = expiring.find(({ arn }) => arn === stackArn)?.environmentId;
      if (!exporterId) continue;
      const importers = await db.stack.findMany({
        where: {
          name: { in: await cloud.listImporters(name) },
          environment: { id: { not: exporterId }, target: { scope: target.scope } },
        },
        select: { environmentId: true },
      });
      for (const { environmentId: importerId } of importers) {
        await db.$transaction(async (tx) => {
          await lockEnvironment(tx, importerId);
          await lockEnvironment(tx, exporterId);
          const live = await tx.environment.count({
            where: { id: { in: [importerId, exporterId] }, status: { not: 'deleted' } },
          });
          if (live < 2) return;
          const { count } = await tx.import.createMany({
            data: { importerId, exporterId },
            skipDuplicates: true,
          });
          if (count > 0) await refreshDeadline(tx, exporterId);
        });
      }
    }
  } catch (error) {
    // AWS still refuses to delete an export that is in use.
    if (!isRefused(error)) throw error;
  }
}
