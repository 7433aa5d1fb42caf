import { checksOf, type Check } from '@/lib/domain/check-up/check';
import { checkProcesses } from '@/lib/domain/check-up/processes';
import { HOLD_EXPLANATIONS } from '@/lib/domain/lease/deadline';
import type { Installation } from '@/lib/generated/prisma/client';
import { liveProcesses } from '@/lib/server/db/processes';
import type { Context } from '../context';

/** A full pool, and the connection that listens. */
const CONNECTIONS_PER_PROCESS = 13;

interface DatabaseFacts {
  version: string;
  size: string;
  connections: number;
  migrations: number;
}

export async function checkInstallation(context: Context): Promise<Check[]> {
  const { db, publicUrl, keyring } = context;
  const [facts] = await db.$queryRaw<[DatabaseFacts]>`
    SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
      pg_size_pretty(pg_database_size(current_database())) AS size,
      current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int AS connections,
      (SELECT count(*)::int FROM _prisma_migrations) AS migrations`;
  const installation = await db.installation.findFirstOrThrow();
  const processes = await liveProcesses(db);
  const expected = { publicUrl, keyId: installation.keyId, migrations: facts.migrations };
  const spareKey = checksOf('key').warning(
    'A second secret is still loaded.',
    'Once every process has the new STACKLEASE_SECRET, unset STACKLEASE_OTHER_SECRET. Keep the old one for as long as you keep backups from before.',
  );
  return [
    checkDatabase(context, facts, processes.length),
    ...checkProcesses(processes, expected),
    ...(keyring.otherKeyId && !context.embedded ? [spareKey] : []),
    checkExpiry(installation),
  ];
}

function checkDatabase({ embedded }: Context, facts: DatabaseFacts, processes: number): Check {
  const { passed, warning } = checksOf('database');
  const { version, size, connections } = facts;
  if (embedded) return passed(`The embedded database answers, and holds ${size}.`);
  const needed = processes * CONNECTIONS_PER_PROCESS;
  return needed <= connections
    ? passed(`Postgres ${version} answers, and holds ${size}.`)
    : warning(
        `Postgres allows ${connections} connections, and under load the portal opens ${needed}.`,
        'Raise max_connections, or run fewer processes.',
      );
}

function checkExpiry({ expiryHold }: Installation): Check {
  const { passed, warning } = checksOf('expiry');
  if (!expiryHold) return passed('It is running.');
  return warning(
    `Nothing expires. ${HOLD_EXPLANATIONS[expiryHold]}`,
    'Look at the Expiry page, or run "stacklease expiry", and resume it.',
  );
}
