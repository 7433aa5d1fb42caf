import type { Command } from 'commander';
import type { Api } from '@/lib/client/api';
import { ApiError } from '@/lib/client/error';
import { rethrowAdvised } from './advice';
import { connect, findPortal } from './connection';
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
    await action(portal, ...args).catch(rethrowAdvised(portal.api, access));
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
      warn(describeProblem(harmless(error.problem), this));
      if (this.opts<{ json?: boolean }>().json) printJson(error.problem);
    }
  };
}
