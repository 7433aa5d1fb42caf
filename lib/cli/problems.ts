import { STATUS_CODES } from 'node:http';
import { ApiError } from '@/lib/client/error';
import { PROBLEM_STATUS, type ProblemCode } from '@/lib/contracts/problem';
import type { Finding } from '@/lib/domain/finding';

/** A refusal of the command's own, in the portal's form, so that scripts see only one. */
export function refusal(code: ProblemCode, detail: string, findings?: Finding[]): ApiError {
  const status = PROBLEM_STATUS[code];
  const title = STATUS_CODES[status] ?? code;
  return new ApiError({ type: 'about:blank', title, status, code, detail, findings });
}

export function invalidFile(findings: Finding[]): ApiError {
  const detail = findings.map(({ file, message }) => `${file}: ${message}`).join(' ');
  return refusal('invalid_input', detail, findings);
}

/** Gives `undefined` where the portal answers that there is no such thing. */
export async function ifFound<Answer>(request: Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof ApiError && error.problem.code === 'not_found') return undefined;
    throw error;
  }
}

export function located(findings: Finding[], pathOf: (file: string) => string): Finding[] {
  return findings.map((each) => (each.file ? { ...each, file: pathOf(each.file) } : each));
}

/** Makes a refusal name files as they are on this machine. */
export function rethrowLocated(pathOf: (file: string) => string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof ApiError) || !error.problem.findings) throw error;
    throw new ApiError({ ...error.problem, findings: located(error.problem.findings, pathOf) });
  };
}
