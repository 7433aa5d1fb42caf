import { LOCAL_TARGET } from '@/lib/contracts/targets';
import type { BlueprintFiles } from '@/lib/domain/blueprint/files';
import type { Installation } from '@/lib/generated/prisma/client';
import { asActor } from '@/lib/server/core/actor';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Db, Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import { saveVersion } from '../blueprints/save';
import { acceptStarter } from '../blueprints/starters';

const FIRST_ADMIN_EMAIL = 'admin@localhost';

const LOCAL_SETTINGS = {
  name: LOCAL_TARGET,
  region: 'us-east-1',
  accountId: '123456789012',
  simulated: true,
  scope: LOCAL_TARGET,
  // The simulator never throttles, so these only keep a burst from starving the portal.
  readsPerSecond: 25,
  writesPerSecond: 10,
};

/** Gives the installation, and on first start makes it: an admin, the simulator and the starters. */
export async function ensureInstalled(
  db: Db,
  keyId: string,
  readStarters: () => Promise<Record<string, BlueprintFiles>>,
): Promise<Installation> {
  const installed = await db.installation.findFirst();
  if (installed) return installed;
  const starters = await readStarters();
  return db.$transaction(async (tx) => {
    await lockKey(tx, 'installation');
    return (await tx.installation.findFirst()) ?? install(tx, keyId, starters);
  });
}

async function install(
  tx: Tx,
  keyId: string,
  starters: Record<string, BlueprintFiles>,
): Promise<Installation> {
  const addAdmin = (kind: 'person' | 'system', handle: string, name: string) =>
    tx.principal.create({ data: { id: newId('who'), kind, handle, name, role: 'admin' } });
  const actor = asActor(await addAdmin('system', 'stacklease', 'Stacklease'), 'system');
  const admin = await addAdmin('person', FIRST_ADMIN_EMAIL, 'Admin');

  const installation = await tx.installation.create({
    data: { id: newId('ins'), keyId, firstAdminId: admin.id },
  });
  await tx.target.create({ data: { id: newId('tgt'), ...LOCAL_SETTINGS } });
  await recordAudit(
    tx,
    actor,
    'installation.create',
    { id: installation.id, name: actor.name },
    { before: null, after: { firstAdmin: admin.handle } },
  );
  for (const [slug, files] of Object.entries(starters)) {
    await saveVersion(tx, { actor }, slug, acceptStarter(files), { publish: true });
  }
  return installation;
}
