import type { Source, SyncedBlueprint } from '@/lib/contracts/sources';
import { MINUTE_MS } from '@/lib/domain/duration';
import type { Source as SourceRow } from '@/lib/generated/prisma/client';
import { isRefusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { databaseNow, later } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { readFetchedCommit } from '@/lib/server/git/commit';
import { fetchRef, findHead } from '@/lib/server/git/remote';
import { GitFailure, isGitFailure } from '@/lib/server/git/run';
import { withScratchRepository } from '@/lib/server/git/scratch';
import type { Context } from '../context';
import { RENEW_EVERY_MS, whileClaimed } from './claim';
import { syncCommit } from './sync-commit';
import { sourceView } from './view';

const LIMIT_MINUTES = 4;

interface Occasion {
  /** By the timer, which does nothing more while the branch stands still. */
  timed?: boolean;
  signal?: AbortSignal;
}

interface Attempt {
  error: string | null;
  read?: { commit: string; synced: SyncedBlueprint[] };
}

/** Syncs a source that the caller has claimed, and gives up the claim. */
export async function runSync(
  context: Context,
  source: SourceRow,
  { timed = false, signal }: Occasion = {},
): Promise<Source> {
  const stopped = new AbortController();
  const deadline = setTimeout(
    () => stopped.abort(new GitFailure(`The sync was stopped after ${LIMIT_MINUTES} minutes.`)),
    LIMIT_MINUTES * MINUTE_MS,
  );
  const renewal = setInterval(() => {
    whileClaimed(context.db, source, async () => {}).catch((error) => stopped.abort(error));
  }, RENEW_EVERY_MS);
  const onShutdown = () => stopped.abort();
  signal?.addEventListener('abort', onShutdown);

  let attempt: Attempt;
  try {
    attempt = { error: null, read: await read(context, source, timed, stopped.signal) };
  } catch (error) {
    if (signal?.aborted) throw error;
    attempt = { error: explain(context, source, error) };
  } finally {
    clearTimeout(deadline);
    clearInterval(renewal);
    signal?.removeEventListener('abort', onShutdown);
  }
  return record(context, source, attempt, timed);
}

function read(context: Context, source: SourceRow, timed: boolean, signal: AbortSignal) {
  const { id, url, branch, sealedToken } = source;
  const remote = { url, token: sealedToken ? context.keyring.open(sealedToken, id) : undefined };
  return withScratchRepository(signal, async (gitDir) => {
    const git = { gitDir, signal };
    const head = await findHead(git, remote, branch);
    if (timed && head.commit === source.commit && isSettled(source)) return undefined;
    await fetchRef(git, remote, head.ref);
    const commit = await readFetchedCommit(git);
    return { commit: commit.id, synced: await syncCommit(context, source, commit, signal) };
  });
}

/** Whether reading the same commit again would end the same way. */
function isSettled(source: SourceRow): boolean {
  const findings = jsonColumn(source, 'synced').flatMap((each) => each.findings);
  return source.error === null && findings.every(({ code }) => code !== 'validator_failed');
}

function explain({ log }: Context, { name }: SourceRow, error: unknown): string {
  if (isGitFailure(error) || isRefusal(error)) return error.message;
  log.error({ err: error, source: name }, 'A sync failed');
  return "The sync failed unexpectedly. The portal's log has the cause.";
}

function record(
  { db, actor }: Context,
  source: SourceRow,
  { error, read }: Attempt,
  timed: boolean,
) {
  return whileClaimed(db, source, async (tx) => {
    const now = await databaseNow(tx);
    const { id, intervalSeconds } = source;
    const row = await tx.source.update({
      where: { id },
      data: {
        ...(read && { commit: read.commit, synced: read.synced }),
        error,
        syncedAt: now,
        claimedUntil: null,
        nextSyncAt: intervalSeconds === null ? null : later(now, intervalSeconds * 1000),
      },
    });
    // A timer that finds nothing new would otherwise fill the log.
    if (!timed || row.commit !== source.commit || (error === null) !== (source.error === null)) {
      const changes = read?.synced.filter(({ outcome }) => outcome !== 'unchanged') ?? [];
      await recordAudit(tx, actor, 'source.sync', source, {
        ...(read ? { commit: read.commit } : { error }),
        before: { commit: source.commit },
        after: { commit: row.commit },
        ...(changes.length > 0 && {
          blueprints: changes.map(({ slug, outcome }) => `${slug} ${outcome}`),
        }),
      });
    }
    return sourceView(row);
  });
}
