import { MINUTE_MS } from '@/lib/domain/duration';
import { isDatabase } from '@/lib/domain/sleep/sleepers';
import { isAwsFailure } from '@/lib/server/aws/failure';
import { databaseNow, later } from '@/lib/server/db/clock';
import { openThing } from '@/lib/server/db/sealed-things';
import { systemContext, type Runtime } from '@/lib/server/services/context';
import { lockAndRead } from '@/lib/server/services/environments/locked';
import { realmOf } from '@/lib/server/services/forecasts/history';
import { startMove } from '@/lib/server/services/sleep/change';

const CHECK_EVERY_MS = 30 * MINUTE_MS;
const AT_ONCE = 10;

/** RDS starts a database again after seven days, so those of sleeping environments are watched. */
export async function stopRestartedDatabases(runtime: Runtime): Promise<void> {
  const { db, aws, keyring, log, simulatorSpeed } = runtime;
  const now = await databaseNow(db);
  const due = await db.environment.findMany({
    where: { status: 'asleep', restartCheckAt: { lte: now } },
    select: { id: true, restartCheckAt: true, sequence: true, target: true, sleepers: true },
    take: AT_ONCE,
  });
  await Promise.all(
    due.map(async ({ id, restartCheckAt, sequence, target, sleepers }) => {
      const databases = sleepers.filter(({ resourceType }) => isDatabase(resourceType));
      const next = later(now, CHECK_EVERY_MS * realmOf(target, simulatorSpeed).pace);
      const { count } = await db.environment.updateMany({
        where: { id, restartCheckAt },
        data: { restartCheckAt: databases.length > 0 ? next : null },
      });
      if (count === 0) return;
      const found = await Promise.all(
        databases.map((each) =>
          aws.cloudOf(target).resources.readSleeper(openThing(keyring, id, each)),
        ),
      ).catch((error: unknown) => {
        if (!isAwsFailure(error)) throw error;
        log.warn(
          { environmentId: id, awsCode: error.details.awsCode },
          'A sleeping database could not be read',
        );
        return [];
      });
      if (!found.some(({ state }) => state === 'awake')) return;
      const context = await systemContext(runtime);
      await db.$transaction(async (tx) => {
        const environment = await lockAndRead(tx, id);
        if (environment.status === 'asleep' && environment.sequence === sequence)
          await startMove(tx, context, environment, 'sleep', 'outside');
      });
    }),
  );
}
