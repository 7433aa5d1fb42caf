import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { skipToNext } from '../support/clock';
import { runSql } from '../support/database';
import { noticesOf, startReadyRig } from '../support/rig';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { startUpdateRig } from '../support/updating';

const portal = sharedPortal();
const holdOf = async () => (await portal.api.getExpiry()).hold;
const resume = () => portal.api.putExpiry({ body: { held: false } });

/** Does to the stopped portal's data what restoring a backup does: the same rows, in new files or a new table. */
async function restore() {
  if (portal.databaseUrl) {
    const anew =
      'CREATE TABLE anew (LIKE "Installation" INCLUDING ALL); INSERT INTO anew TABLE "Installation"';
    return runSql(
      portal.databaseUrl,
      `${anew}; DROP TABLE "Installation"; ALTER TABLE anew RENAME TO "Installation"`,
    );
  }
  const [files, backup] = [join(portal.dataDir, 'postgres'), join(portal.dataDir, 'backup')];
  cpSync(files, backup, { recursive: true, preserveTimestamps: true });
  rmSync(files, { recursive: true });
  renameSync(backup, files);
}

it('holds expiry after a restore, and not a restart, until an admin has compared and resumed', async ({
  onTestFinished,
}) => {
  const { rig, id } = await startReadyRig(portal.api, onTestFinished, {}, { ttl: '4m' });
  await portal.restart();
  expect(await holdOf()).toBeNull();
  const updating = await startUpdateRig(portal.api, onTestFinished);
  const mend = updating.proxy.spoil('CreateChangeSet', () => 'drop');
  await updating.put({ Name: 'replaced' }, { allowReplacement: true });
  await portal.end();
  await restore();
  mend();
  await portal.restart();
  // The stack may have had later updates, so the old yes to anything no longer counts.
  expect((await updating.settled()).job.status).toBe('awaiting_confirmation');
  expect(await holdOf()).toMatchObject({ reason: 'restore', needsComparison: true });
  await skipToNext(portal, id);
  expect(await rig.get()).toMatchObject({ status: 'ready', lease: { overdue: true } });

  await portal.restart();
  expect(portal.output()).toMatch(
    new RegExp(`Overdue:\\n  ${rig.name} of Admin.*\\n\\nExpiry is on hold.[^]*is running at`),
  );
  expect((await problemOf(resume())).detail).toContain('compare it with AWS first');
  await portal.api.reconcile();
  await resume();
  await expect.poll(() => noticesOf(portal.api, id, 'expiring')).toHaveLength(1);
  expect((await rig.get()).status).toBe('ready');
  await skipToNext(portal, id);
  await rig.reaches('deleted', id);
});
