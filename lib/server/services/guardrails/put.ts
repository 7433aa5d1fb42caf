import { isDeepStrictEqual } from 'node:util';
import type { Guardrail, PutGuardrail } from '@/lib/contracts/guardrails';
import { isShared, limitsSetIn, type Limits, type Rule } from '@/lib/domain/guardrails/rule';
import { slipsIn } from '@/lib/domain/guardrails/slips';
import { readLease } from '@/lib/domain/lease/limits';
import { closestName } from '@/lib/domain/spelling';
import { withGuess } from '@/lib/domain/words';
import { invalidField, invalidInput } from '@/lib/server/core/errors';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { requireAdmin, type Context, type Saved } from '../context';
import { coverableNames } from './list';
import { RESOURCE_TYPES } from './resource-types';
import { guardrailView, ruleOf, takeTurn } from './rows';

/** It holds for requests from now on, and leaves alone what is running. */
export async function putGuardrail(
  context: Context,
  name: string,
  request: PutGuardrail,
): Promise<Saved<Guardrail>> {
  requireAdmin(context, 'change guardrails');
  const rule = ruleFrom(name, request);
  refuseIfSenseless(rule);
  refuseSlips(rule);
  return context.db.$transaction(async (tx) => {
    await takeTurn(tx, { always: true });
    const row = await tx.guardrail.findUnique({ where: { name } });
    const before = row && ruleOf(row);
    await refuseUnknownNames(tx, rule, before);
    if (!isDeepStrictEqual(before, rule)) {
      const columns = { ...rule, isShared: isShared(rule.limits) };
      const saved = await tx.guardrail.upsert({
        where: { name },
        create: { ...columns, id: newId('grd') },
        update: columns,
      });
      await recordAudit(tx, context.actor, `guardrail.${row ? 'change' : 'add'}`, saved, {
        before: before && settingsOf(before),
        after: settingsOf(rule),
      });
    }
    return { created: !row, saved: guardrailView(rule) };
  });
}

export function settingsOf(rule: Rule) {
  const { name, allows, ...settings } = guardrailView(rule);
  return settings;
}

function ruleFrom(name: string, request: PutGuardrail): Rule {
  const { targets, teams, blueprints, effect, approvers, note, ...limits } = request;
  const sorted = (names: string[]) => [...new Set(names)].sort();
  return {
    name,
    effect,
    targets: sorted(targets),
    teams: sorted(teams),
    blueprints: sorted(blueprints),
    approvers: sorted(approvers),
    note: note || null,
    limits: Object.fromEntries(
      Object.entries(limits).filter(([, value]) => value !== undefined),
    ) as Limits,
  };
}

function refuseIfSenseless({ limits, effect, approvers, blueprints }: Rule): void {
  const refuse = (field: string, message: string) => invalidField(field, 'invalid_field', message);
  if (effect === 'refuse' && limitsSetIn(limits).length === 0)
    throw refuse('effect', 'Set a limit, or have the guardrail ask for approval of every request.');
  if (effect === 'refuse' && approvers.length > 0)
    throw refuse('approvers', 'Only a guardrail that asks for approval has approvers.');
  if (limits.monthlyBudget !== undefined && blueprints.length > 0)
    throw refuse(
      'monthlyBudget',
      'A budget is for a team or a target, whatever the blueprint. Give it a guardrail of its own.',
    );
  const { fault } = limits.longestLease ? readLease(`${limits.longestLease}s`) : {};
  if (fault) throw refuse('longestLease', fault);
}

function refuseSlips({ limits }: Rule): void {
  const slips = slipsIn(limits, RESOURCE_TYPES);
  if (slips.length > 0)
    throw invalidInput(
      slips.map((slip) => ({ severity: 'error', code: 'invalid_field', ...slip })),
    );
}

/** A misspelt name would leave uncovered what was meant. One that it has already may be gone since. */
async function refuseUnknownNames(tx: Tx, rule: Rule, before: Rule | null): Promise<void> {
  const { targets, teams, blueprints } = await coverableNames({ db: tx });
  const lists = [
    ['targets', 'target', targets],
    ['teams', 'team', teams],
    ['blueprints', 'blueprint', blueprints],
    ['approvers', 'team', teams],
  ] as const;
  for (const [field, noun, known] of lists) {
    const unknown = rule[field].find(
      (name) => !known.includes(name) && !before?.[field].includes(name),
    );
    if (unknown === undefined) continue;
    const closest = closestName(unknown, known);
    const message = withGuess(`There is no ${noun} called ${unknown}.`, closest);
    throw invalidField(field, `unknown_${noun}`, message, closest);
  }
}
