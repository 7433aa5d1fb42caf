import type { ReceiptLine } from '@/lib/contracts/teardown';
import type { Cause } from '@/lib/domain/lifecycle/cause';
import { passCounts } from '@/lib/domain/rehearsal/run';
import { isSameFailure, rehearsalFailedNotice, type Failure } from '@/lib/domain/rehearsal/wording';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { makeCurrent } from '../blueprints/make-current';
import type { Context } from '../context';
import { tell } from '../notifications/tell';
import { markPublished } from '../sources/held';
import { queueRun } from './queue';
import { findSettings, heldNumber, runInclude, subjectOf, type Run } from './rows';
import { failureOf } from './view';

/** What a stage adds to a run's row. */
export type Findings = Partial<
  Pick<Run, 'launchMs' | 'probes' | 'failedAt' | 'output' | 'deletion' | 'isCancelled' | 'note'>
> & { cause?: Cause; leftovers?: ReceiptLine[] };

/** Ends a run, and draws what follows in the same transaction. It needs `lockWithSource`. */
export async function conclude(tx: Tx, context: Context, open: Run, findings: Findings) {
  const { failedAt, isCancelled, note } = { ...open, ...findings };
  const status = failedAt ? 'failed' : isCancelled ? 'cancelled' : 'passed';
  const run = await tx.rehearsal.update({
    where: { id: open.id },
    data: {
      ...findings,
      status,
      dueAt: null,
      finishedAt: new Date(),
      note: isCancelled ? note : null,
    },
    include: runInclude,
  });
  await recordAudit(tx, context.actor, 'rehearsal.end', subjectOf(run), {
    status,
    simulated: run.simulated,
    rehearsal: run.number,
    version: run.version.number,
  });

  const isHeld = (await heldNumber(tx, run.blueprint.slug)) === run.version.number;
  const failure = failureOf(run);
  if (failure) await announce(tx, run, failure, isHeld);
  if (status === 'passed' && isHeld) await goLive(tx, context, run);
}

async function goLive(tx: Tx, context: Context, run: Run): Promise<void> {
  const { blueprintId, blueprint, version } = run;
  const settings = await findSettings(tx, blueprintId);
  // An admin has chosen a real target while it ran on the simulator.
  if (settings && !passCounts(run, settings.target)) {
    await queueRun(tx, context, settings, version.id, 'publish');
    return;
  }
  await makeCurrent(tx, context, { ...version, ...blueprint, blueprintId });
  await markPublished(tx, blueprint.slug, version.number);
}

async function announce(tx: Tx, run: Run, failure: Failure, isHeld: boolean): Promise<void> {
  const { blueprint, version, simulated } = run;
  const isNightly = run.trigger === 'nightly';
  if (isNightly && (await isOldNews(tx, run, failure))) return;
  const involved = { id: { in: [version.authorId, run.requestedById] } };
  await tell(
    tx,
    { OR: [involved, { contactFor: { some: involved } }, { kind: 'person', role: 'admin' }] },
    rehearsalFailedNotice(
      { ...failure, slug: blueprint.slug, version: version.number, simulated },
      { isHeld, isNightly },
    ),
  );
}

async function isOldNews(tx: Tx, { versionId, number }: Run, failure: Failure): Promise<boolean> {
  const previous = await tx.rehearsal.findFirst({
    where: { versionId, number: { lt: number }, status: { in: ['passed', 'failed'] } },
    orderBy: { number: 'desc' },
  });
  const known = previous && failureOf(previous);
  return known !== null && isSameFailure(known, failure);
}
