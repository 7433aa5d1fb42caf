import { PROBLEM_STATUS, type ProblemCode } from '@/lib/contracts/problem';
import { isBlocking, type Finding } from '@/lib/domain/finding';

/** A refusal whose message is written for the caller. */
export class Refusal extends Error {
  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly extras: { findings?: Finding[]; command?: string; retryAfter?: number } = {},
  ) {
    super(message);
  }
}

/** Routes, pages and the launcher each load their own copy of the class, so go by the code. */
export function isRefusal(error: unknown): error is Refusal {
  return (
    error instanceof Error && 'code' in error && Object.hasOwn(PROBLEM_STATUS, `${error.code}`)
  );
}

export function invalidInput(findings: Finding[]): Refusal {
  const errors = findings.filter(isBlocking);
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : '';
  return new Refusal('invalid_input', `${errors[0]?.message}${more}`, { findings });
}

export function invalidField(field: string, code: string, message: string, suggestion?: string) {
  return invalidInput([{ severity: 'error', code, field, message, suggestion }]);
}

export function refuseErrors(findings: Finding[]): void {
  const errors = findings.filter(isBlocking);
  if (errors.length > 0) throw invalidInput(errors);
}
