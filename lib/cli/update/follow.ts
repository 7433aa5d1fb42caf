import type { EnvironmentDetail, PutAnswer } from '@/lib/contracts/environments';
import type { Preview } from '@/lib/contracts/updates';
import { fewOf } from '@/lib/domain/collections';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import { EXIT_CODES } from '../exit';
import { targetLabel } from '../output/environment';
import { previewLines, waitingLines } from '../output/preview';
import { print, printJson, warn } from '../output/print';
import { readyLines } from '../output/ready';
import { harmless } from '../output/text';
import { progressStream } from '../progress/announce';
import { jobDuration, reportSetback } from '../progress/ending';
import { watchJob } from '../progress/watch-job';
import { canAsk, confirm } from '../prompts';
import type { Portal } from '../remote';
import { previewOfJob } from './previews';

/** Follows an update to its end. Each time that it stops for a yes, a terminal is asked for one. */
export async function followUpdate(portal: Portal, ref: string, started: PutAnswer): Promise<void> {
  const { api } = portal;
  let { change } = started;
  let ending = await watchJob(portal, started);
  while (ending.outcome === 'waiting') {
    const { environment } = ending;
    const preview = await previewOfJob(api, environment);
    if (!preview) break;
    let answered: EnvironmentDetail;
    // Someone else has answered meanwhile.
    if (preview.status !== 'ready')
      answered = await api.getEnvironment({ params: { ref: environment.id } });
    else if (!canAsk()) return leaveWaiting(portal, ref, { ...environment, change }, preview);
    else {
      answered = await askForYes(portal, environment, preview);
      change = 'updated';
    }
    ending =
      answered.job.id === started.job.id
        ? await watchJob(portal, answered, environment.lastEventId)
        : { outcome: 'superseded', environment: answered };
  }

  const environment = { ...ending.environment, change };
  if (ending.outcome !== 'succeeded')
    return reportSetback(portal, 'update', { ...ending, environment });
  portal.show(environment, (updated) =>
    readyLines(updated, portal.baseUrl, {
      headline: `${updated.name} was updated, and is ${updated.status} on ${targetLabel(updated)} after ${jobDuration(updated)}.`,
      summary: ending.timeline?.summary,
    }),
  );
}

function leaveWaiting(portal: Portal, ref: string, environment: PutAnswer, preview: Preview): void {
  process.exitCode = EXIT_CODES.failure;
  print(['', ...waitingLines(harmless(preview), harmless(ref))], progressStream(portal));
  if (portal.json) printJson({ ...environment, preview });
  else warn(harmless(`The update of ${environment.name} is not done: it waits for a yes.`));
}

/** The fingerprint ties the yes to what was shown. A no cancels the update. */
async function askForYes({ api }: Portal, { id: ref }: EnvironmentDetail, preview: Preview) {
  const { id, fingerprint, unconfirmed } = preview;
  warn(['', ...previewLines(harmless(preview)), '']);
  const params = { ref, id: id ?? '' };
  if (await confirm(`Replace or remove ${fewOf(unconfirmed, 'conjunction')}?`))
    return api.applyPreview({ params, body: { fingerprint, allowReplacement: true } });
  // While the question was open, this update may have ended and another begun.
  const latest = await api.getEnvironment({ params: { ref } });
  return latest.job.previewId === id && isActiveJob(latest.job)
    ? api.cancelLaunch({ params: { ref } })
    : latest;
}
