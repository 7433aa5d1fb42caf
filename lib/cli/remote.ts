import type { Command } from 'commander';
import type { Api } from '@/lib/client/api';
import { ApiError } from '@/lib/client/error';
import type { Problem } from '@/lib/contracts/problem';
import { connect, findPortal, type PortalAccess } from './connection';
import { EXIT_CODES, exitWhenPipeCloses } from './exit';
import { print, printJson, warn } from './output/print';
import { describeProblem } from './output/problem';
import { harmless } from './output/text';

export interface Portal {
  api: Api;
  baseUrl: string;
  /** Whether it calls with the token of `stacklease login`. */
  isLogin?: boolean;
  json: boolean;
  /** Prints an answer as JSON or, made harmless first, as `render` words it. */
  show<Answer>(answer: Answer, render: (answer: Answer) => string | string[]): void;
}

/** Makes a command's action that calls the portal, and reports its refusals. */
export function remote<Args extends unknown[]>(
  action: (portal: Portal, ...args: Args) => Promise<void>,
): (this: Command, ...args: Args) => Promise<void> {
  return reporting(async function (...args) {
    const { json = false } = this.opts<{ json?: boolean }>();
    const access = await findPortal(process.env);
    const show: Portal['show'] = (answer, render) =>
      json ? printJson(answer) : print(render(harmless(answer)));
    const { baseUrl, isLogin } = access;
    const portal = { api: connect(access, process.env), baseUrl, isLogin, json, show };
    await action(portal, ...args).catch((error: unknown) => {
      throw error instanceof ApiError
        ? new ApiError(withTokenAdvice(error.problem, access))
        : error;
    });
  });
}

/** Makes a command's action that reports its refusals. */
export function reporting<Args extends unknown[]>(
  action: (this: Command, ...args: Args) => Promise<void>,
): (this: Command, ...args: Args) => Promise<void> {
  return async function (...args) {
    exitWhenPipeCloses();
    try {
      await action.apply(this, args);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      process.exitCode = EXIT_CODES.failure;
      warn(describeProblem(harmless(error.problem), this.options));
      if (this.opts<{ json?: boolean }>().json) printJson(error.problem);
    }
  };
}

function withTokenAdvice(problem: Problem, access: PortalAccess): Problem {
  if (problem.code !== 'unauthenticated') return problem;
  if (access.isLogin)
    return {
      ...problem,
      detail: `Your login to ${access.baseUrl} has expired or been revoked: run "stacklease login" again.`,
    };
  if (!access.tokenSetting) return problem;
  const detail = `The portal at ${access.baseUrl} does not accept the token in ${access.tokenSetting}: check it, or ask an admin for a new one.`;
  return { ...problem, detail };
}
