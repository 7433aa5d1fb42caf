import type { Api } from '@/lib/client/api';
import { ApiError } from '@/lib/client/error';
import type { Problem } from '@/lib/contracts/problem';
import { likeliestName } from '@/lib/domain/spelling';
import type { PortalAccess } from './connection';
import { NAME_READERS, type NameKind } from './names';

const MISSING = /^(?:There is|You have) no (environment|blueprint|target|pool) called (\S+)\.$/;
const MOST_NAMESAKES = 3;

/** Adds what to do next, where the portal cannot know that it speaks to a command. */
export function rethrowAdvised(api: Api, access: PortalAccess) {
  return async (error: unknown): Promise<never> => {
    if (!(error instanceof ApiError)) throw error;
    throw new ApiError(await withAdvice(error.problem, api, access));
  };
}

async function withAdvice(problem: Problem, api: Api, access: PortalAccess): Promise<Problem> {
  if (problem.code === 'unauthenticated') return withTokenAdvice(problem, access);
  const [, noun, name] = (problem.code === 'not_found' && MISSING.exec(problem.detail)) || [];
  if (!noun || !name) return problem;
  const advice = await adviceOnName(api, noun, name).catch(() => undefined);
  return advice ? { ...problem, detail: `${problem.detail} ${advice}` } : problem;
}

async function adviceOnName(api: Api, noun: string, typed: string): Promise<string> {
  const isEnvironment = noun === 'environment';
  if (isEnvironment) {
    const { items } = await api.listEnvironments({ query: { search: typed } });
    const ids = items
      .filter(({ name }) => name === typed)
      .slice(0, MOST_NAMESAKES)
      .map(({ id, owner }) => `${id} (${owner.name})`);
    if (ids.length > 0) return `For someone else's, give its id: ${ids.join(', ')}.`;
  }
  const meant = likeliestName(typed, await NAME_READERS[`${noun}s` as NameKind](api));
  if (meant && meant !== typed) return `Did you mean ${meant}?`;
  return `See "stacklease ${isEnvironment ? 'list' : `${noun} list`}".`;
}

function withTokenAdvice(problem: Problem, access: PortalAccess): Problem {
  if (access.isLogin)
    return {
      ...problem,
      detail: `Your login to ${access.baseUrl} has expired or been revoked: run "stacklease login" again.`,
    };
  if (!access.tokenSetting) return problem;
  const detail = `The portal at ${access.baseUrl} does not accept the token in ${access.tokenSetting}: check it, or ask an admin for a new one.`;
  return { ...problem, detail };
}
