import { isBlocking, type Finding } from '@/lib/domain/finding';
import type { Need } from '@/lib/domain/guardrails/approval';
import { judge, type Breach, type Request, type Usage } from '@/lib/domain/guardrails/judge';
import type { Rule } from '@/lib/domain/guardrails/rule';
import type { Target } from '@/lib/generated/prisma/client';
import { invalidInput, refuseErrors } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { headroomFindings, type Room } from './headroom';
import { rulesFor } from './rows';
import { budgetsFor, countsFor } from './usage';

export interface Asking {
  /** Absent for one that does not exist yet. */
  environmentId?: string;
  ownerId: string;
  target: Target;
  blueprint: string;
  /** It is called only if a rule covers the request. */
  request(): Promise<Request>;
  /** It holds its place already, so no quota is counted. */
  hasPlace: boolean;
  /** What it costs now. An update that costs no more needs no budget. */
  hourlyBefore?: number;
  room?: Room;
  /** Leaves out the rules, or the limits of one, that it has passed already. */
  narrow?(rule: Rule): Rule | undefined;
}

export interface Verdict {
  /** Errors refuse the request. */
  findings: Finding[];
  needs: Need[];
  rules: Rule[];
  /** By the name of the rule. */
  usage: Map<string, Usage>;
}

/** What the guardrails and AWS's quotas make of a request. To act on it, `takeTurn` must come first. */
export async function verdictOn(tx: Tx, asking: Asking): Promise<Verdict> {
  const { rules, teams } = await rulesFor(tx, asking);
  const verdict: Verdict = { rules, needs: [], findings: [], usage: new Map() };
  const holder = { ...asking, teams };
  let request: Request | undefined;
  for (const rule of rules.flatMap((each) =>
    asking.narrow ? (asking.narrow(each) ?? []) : each,
  )) {
    request ??= await asking.request();
    const spendsMore = request.hourly > (asking.hourlyBefore ?? 0);
    const usage = {
      ...(!asking.hasPlace && (await countsFor(tx, rule, holder))),
      ...(rule.limits.monthlyBudget !== undefined &&
        spendsMore && { monthlyBudget: await budgetsFor(tx, rule, holder, request) }),
    };
    verdict.usage.set(rule.name, usage);
    const breaches = judge(rule, request, usage);
    if (breaches.length === 0) continue;
    if (rule.effect === 'refuse')
      verdict.findings.push(...breaches.map((each) => refusalBy(rule, each)));
    else verdict.needs.push(needOf(rule, breaches));
  }
  if (asking.room) verdict.findings.push(...(await headroomFindings(tx, asking.room, asking)));
  return verdict;
}

/** Throws if the request is refused, and otherwise gives the yeses that it needs. */
export async function needsOf(tx: Tx, asking: Asking): Promise<Need[]> {
  const { findings, needs } = await verdictOn(tx, asking);
  refuseErrors(findings);
  return needs;
}

export function outcomeOf({ findings, needs }: Verdict): 'refused' | 'approval' | 'allowed' {
  if (findings.some(isBlocking)) return 'refused';
  return needs.length > 0 ? 'approval' : 'allowed';
}

export async function passesUnasked(tx: Tx, asking: Asking): Promise<boolean> {
  return outcomeOf(await verdictOn(tx, asking)) === 'allowed';
}

/** For what cannot wait for a yes. `why` says so, and what to do. */
export async function refuseUnlessFree(tx: Tx, asking: Asking, why: string): Promise<void> {
  const [need] = await needsOf(tx, asking);
  if (!need) return;
  const message = `${need.reasons.join(' ')} That needs approval, ${why}`;
  throw invalidInput([{ severity: 'error', code: 'guardrail_needs_approval', message }]);
}

function refusalBy({ note }: Rule, { limit, message, input }: Breach): Finding {
  return {
    severity: 'error',
    code: `guardrail_${limit.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`,
    message: [message, 'An admin can change that guardrail.', note].filter(Boolean).join(' '),
    ...(input && { input }),
    ...(limit === 'longestLease' && { field: 'ttl' }),
  };
}

function needOf({ name, note, approvers }: Rule, breaches: Breach[]): Need {
  return {
    rule: name,
    reasons: breaches.map(({ message }) => message),
    note,
    approvers,
    approvedBy: null,
  };
}
