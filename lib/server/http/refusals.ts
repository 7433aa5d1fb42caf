import { endpoints, type Endpoint } from '@/lib/contracts/endpoints';
import { PROBLEM_STATUS } from '@/lib/contracts/problem';
import { refusalAction } from '@/lib/domain/audit/actions';
import { isBlocking, type Finding } from '@/lib/domain/finding';
import type { Refusal } from '@/lib/server/core/errors';
import { recordRefusal } from '@/lib/server/services/audit/record-refusal';
import { subjectAt } from '@/lib/server/services/audit/subjects';
import type { Context } from '@/lib/server/services/context';

const MOST_FINDINGS = 20;

/** Whether a refusal can belong in the audit log. The 404 of a read does only if it hides something. */
export function isNotable(endpoint: Endpoint, { code }: Refusal): boolean {
  const status = PROBLEM_STATUS[code];
  return [403, 404].includes(status) || (writes(endpoint) && [409, 422].includes(status));
}

function writes({ method, readsOnly }: Endpoint): boolean {
  return method !== 'GET' && !readsOnly;
}

export async function auditRefusedRequest(
  context: Context,
  endpoint: Endpoint,
  params: Record<string, string>,
  { code, extras }: Refusal,
): Promise<void> {
  const { method, path } = endpoint;
  const [, collection = '', key] = path.split('/');
  const param = /^\{(\w+)\}$/.exec(key ?? '')?.[1];
  const subject = await subjectAt(context, collection, param && params[param]);
  const hidden = code === 'not_found' && subject.hidden;
  // What a body names cannot be looked up here, so it may be hidden too.
  const isNamedInBody = !param && endpoint.body;
  if (code === 'not_found' && !hidden && !writes(endpoint) && !isNamedInBody) return;

  const [name = 'request'] = Object.entries(endpoints).find(([, each]) => each === endpoint) ?? [];
  await recordRefusal(context, {
    action: refusalAction(name),
    subject,
    details: {
      endpoint: `${method} ${path}`,
      status: PROBLEM_STATUS[code],
      code,
      ...(hidden && { hidden }),
      ...keptOf(extras.findings ?? []),
    },
  });
}

/** Only the codes, since a message may quote a secret. A guardrail's is written to be kept. */
function keptOf(findings: Finding[]) {
  const errors = findings.filter(isBlocking);
  const few = (texts: string[]) => [...new Set(texts)].slice(0, MOST_FINDINGS);
  const guardrails = errors.filter(({ code }) => code.startsWith('guardrail_'));
  return {
    ...(errors.length > 0 && { findings: few(errors.map(({ code }) => code)) }),
    ...(guardrails.length > 0 && { guardrails: few(guardrails.map(({ message }) => message)) }),
  };
}
