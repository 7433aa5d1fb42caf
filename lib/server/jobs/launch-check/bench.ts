import { setTimeout as sleep } from 'node:timers/promises';
import type { Result, Results } from '@/lib/domain/check-up/launch-check';
import { stackTags } from '@/lib/domain/lifecycle/stack';
import { isInProgress } from '@/lib/domain/lifecycle/stack-status';
import type { LaunchCheck, Target } from '@/lib/generated/prisma/client';
import { isAwsFailure, isRefused, isThrottled } from '@/lib/server/aws/failure';
import type { Cloud, CreateRequest, StackEvent } from '@/lib/server/aws/types';
import { newRequestToken } from '@/lib/server/core/ids';
import { waitUntil } from '@/lib/server/db/clock';
import type { Runtime } from '@/lib/server/services/context';

/** No stack is made under any other name, so these are all that the clean-up has to look for. */
export const STACKS = ['main', 'failing', 'slow'] as const;
type StackName = (typeof STACKS)[number] | 'missing';

const THROTTLED_WRITE_RETRIES = 5;
/** How long a read may lag behind a write, or behind the events. */
const LAG_MS = 60_000;

/** What the experiments of one launch check share. Every wait and write ends once `signal` aborts. */
export class Bench {
  readonly cloud: Cloud;
  readonly tags: Record<string, string>;
  readonly results: Results;
  hasCreated = false;

  constructor(
    readonly runtime: Runtime,
    readonly check: LaunchCheck,
    readonly target: Target,
    readonly signal: AbortSignal,
    /** The ids of the stacks that it has made. */
    readonly arns = new Set<string>(),
  ) {
    this.cloud = runtime.aws.actingAs({ handle: check.requestedBy }).cloudOf(target);
    this.results = check.results as Results;
    this.tags = stackTags({
      installation: runtime.installation.id,
      environment: check.id,
      launchedBy: check.requestedBy,
      blueprint: 'launch-check',
    });
  }

  under(signal: AbortSignal): Bench {
    return new Bench(this.runtime, this.check, this.target, signal, this.arns);
  }

  nameOf(stack: StackName): string {
    return `stacklease-check-${this.check.id.slice(-10)}-${stack}`;
  }

  note(id: keyof Results, result: Result['result'], detail: string): void {
    this.results[id] = { result, detail };
  }

  judge(id: keyof Results, hasHeld: boolean, detail: string): void {
    this.note(id, hasHeld ? 'held' : 'not_held', detail);
  }

  request(stack: StackName, template: CreateRequest['template']): CreateRequest {
    const given = { name: this.nameOf(stack), token: newRequestToken(), template, tags: this.tags };
    return { ...given, parameters: {}, capabilities: [], timeoutMinutes: 20, rollback: true };
  }

  async create(request: CreateRequest): Promise<string> {
    const arn = await this.write(() => {
      this.hasCreated = true;
      // A call that is cut off could still make its stack, after the clean-up has looked.
      return this.cloud.createStack(request, new AbortController().signal);
    });
    this.arns.add(arn);
    return arn;
  }

  async write<T>(call: () => Promise<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      await waitUntil(this.runtime.db, await this.cloud.reserveWrite());
      this.signal.throwIfAborted();
      try {
        return await call();
      } catch (error) {
        if (!isThrottled(error) || retries === THROTTLED_WRITE_RETRIES) throw error;
      }
    }
  }

  /** Reads until there is an answer, past throttling and lost connections. */
  async until<T>(read: () => Promise<T | undefined | false>): Promise<T> {
    for (;;) {
      this.signal.throwIfAborted();
      const answer = await read().catch((error: unknown) => {
        if (!isAwsFailure(error) || !['throttled', 'unreachable'].includes(error.kind)) throw error;
      });
      if (answer) return answer;
      await sleep(this.target.simulated ? 200 : 2000, undefined, { signal: this.signal });
    }
  }

  /** Reads until the answer is as expected or can no longer be stale, and gives the last one. */
  async unlessStale<T>(read: () => Promise<T>, isExpected: (value: T) => boolean): Promise<T> {
    const deadline = performance.now() + (this.target.simulated ? 2000 : LAG_MS);
    const { value } = await this.until(async () => {
      const value = await read();
      return (isExpected(value) || performance.now() >= deadline) && { value };
    });
    return value;
  }

  /** Follows an operation to its end, by the stack's own events since its `opening` status. */
  outcomeOf(arn: string, opening: string, earlier: StackEvent[] = []) {
    return this.until(async () => {
      const all = (await this.cloud.readEvents(arn, null)) ?? [];
      const news = all.slice(earlier.length);
      const start = news.findIndex(({ stackLevel, status }) => stackLevel && status === opening);
      const events = start < 0 ? [] : news.slice(start);
      const status = events.findLast(({ stackLevel }) => stackLevel)?.status;
      return status !== undefined && !isInProgress(status) && { status, events, all };
    });
  }
}

/** What AWS said to a call that it may well refuse. */
export async function answerTo<T>(call: Promise<T>) {
  try {
    return { value: await call, refusal: undefined, said: 'It succeeded.' };
  } catch (error) {
    if (!isRefused(error)) throw error;
    return { value: undefined, refusal: error, said: `${error.details.awsCode}: ${error.message}` };
  }
}
