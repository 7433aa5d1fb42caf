import type { Api } from '@/lib/client/api';
import { ApiError } from '@/lib/client/error';
import type { Problem } from '@/lib/contracts/problem';
import { checksOf, type Check } from '@/lib/domain/check-up/check';
import { rethrowAdvised } from '../advice';
import { connect, findPortal } from '../connection';

const STREAM_PATIENCE_MS = 10_000;

/** Asks the portal. If none answers, it looks at what one would find at its start on this machine. */
export async function examine(target?: string): Promise<{ checks: Check[]; api?: Api }> {
  try {
    const access = await findPortal(process.env);
    const api = connect(access, process.env);
    const { checks } = await api.checkUp({ query: { target } }).catch(rethrowAdvised(api, access));
    const at = checks.findLastIndex(({ area }) => area === 'address') + 1;
    return { checks: checks.toSpliced(at, 0, await checkStream(api)), api };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const { code, detail } = error.problem;
    if (code === 'forbidden' || (code === 'not_found' && target)) throw error;
    const { examineStorage } = await import('@/lib/server/launcher/examine');
    const unasked = checksOf('portal').failed(
      `It could not be asked for the other checks. ${detail}`,
      remedyFor(error.problem),
    );
    return { checks: [...(await examineStorage()), unasked] };
  }
}

function remedyFor({ code, requestId }: Problem): string {
  if (code === 'unauthenticated') return 'Log in as an admin, or use the token of one.';
  if (requestId) return `Correct any fault above, or look for ${requestId} in its log.`;
  return "Start it. If it is running, set STACKLEASE_URL to its address and STACKLEASE_TOKEN to an admin's token.";
}

/** Only a client can tell whether something on the way holds a stream back. */
async function checkStream(api: Api): Promise<Check> {
  const { passed, failed } = checksOf('address');
  const done = new AbortController();
  const patience = setTimeout(() => done.abort(), STREAM_PATIENCE_MS);
  const first = await api
    .streamEnvironments({ signal: done.signal })
    .then(({ body }) => body?.getReader().read())
    .catch(() => undefined);
  clearTimeout(patience);
  done.abort();
  if (first?.value) return passed('Live updates arrive.');
  return failed(
    'A stream of live updates brought nothing.',
    'Keep the proxy from buffering or compressing text/event-stream. In nginx, set "proxy_buffering off".',
  );
}
