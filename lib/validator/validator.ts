import type { Validation, ValidationRequest } from '@/lib/contracts/validation';
import { readBlueprint } from '@/lib/domain/blueprint/files';
import type { BlueprintFiles, BlueprintReading } from '@/lib/domain/blueprint/files';
import { sumBy } from '@/lib/domain/collections';
import type { Finding } from '@/lib/domain/finding';
import { isRefusal } from '@/lib/server/core/errors';
import { OnDemandThread, type ThreadLimits } from './on-demand-thread';
import type { Job } from './thread';
import type { Validator } from './types';

const LIMITS: ThreadLimits = { idleMs: 300_000, timeoutMs: 60_000, maxWaiting: 32 };
/** In characters. Reading this much is quicker than starting a thread. */
const READ_INLINE = 20_000;
/** In characters. Validating this much takes long enough for an editor to lag behind it. */
const LARGE = 250_000;

export interface ValidatorOptions extends Partial<ThreadLimits> {
  /** The bundle of thread.ts. */
  threadPath: string;
  onFailure?: (error: unknown) => void;
}

export function createValidator({ threadPath, onFailure, ...limits }: ValidatorOptions): Validator {
  const thread = <Answer>() =>
    new OnDemandThread<Job, Answer>(threadPath, { ...LIMITS, ...limits });
  const main = thread<Validation>();
  const spare = thread<Validation>();
  const reader = thread<BlueprintReading>();

  async function validate(request: ValidationRequest, failure?: Finding): Promise<Validation> {
    const size = sizeOf(request.files);
    const chosen = size < LARGE && main.backlog >= LARGE ? spare : main;
    try {
      return await chosen.run({ kind: 'validate', request, failure }, size);
    } catch (error) {
      if (isRefusal(error)) throw error;
      onFailure?.(error);
      return failure ? { findings: [failure], preview: null } : validate(request, failureOf(error));
    }
  }

  return {
    validate: (request) => validate(request),
    async read(files) {
      const size = sizeOf(files);
      return size <= READ_INLINE ? readBlueprint(files) : reader.run({ kind: 'read', files }, size);
    },
    close: async () => void (await Promise.all([main, spare, reader].map((each) => each.close()))),
  };
}

function sizeOf(files: BlueprintFiles): number {
  return sumBy(Object.values(files), (text) => text.length);
}

/** The error's own words are left out, since they may quote the template. */
function failureOf(error: unknown): Finding {
  const timedOut = error instanceof Error && error.name === 'TimeoutError';
  return {
    severity: 'error',
    code: 'validator_failed',
    message: `AWS's validator ${timedOut ? 'took too long' : 'crashed'}, so types and properties went unchecked.`,
    suggestion: 'Try again. If it recurs, split the template or waive this finding',
  };
}
