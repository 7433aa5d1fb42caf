import { APPROVAL_LAPSES_AFTER_DAYS, isMet, type Need } from '@/lib/domain/guardrails/approval';
import { requestNotice } from '@/lib/domain/guardrails/notices';
import { DAY } from '@/lib/domain/typed-time';
import type { ApprovalKind, Target } from '@/lib/generated/prisma/client';
import { invalidInput } from '@/lib/server/core/errors';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Context } from '../context';
import { estimateOfRevision } from '../cost/bills';
import { tell } from '../notifications/tell';
import { approversFor } from './access';
import { withdrawApprovals } from './close';
import type { Quoted, Terms } from './rows';

interface Asked {
  kind: ApprovalKind;
  needs: Need[];
  revisionId: string;
  previewId?: string;
  terms: Terms;
  reason?: string;
}

/** It takes the place of an earlier request of its kind. Needs the row lock. */
export async function askForApproval(
  tx: Tx,
  { actor }: Context,
  environment: { id: string; name: string; ownerId: string; target: Target },
  { terms, reason, ...asked }: Asked,
): Promise<void> {
  const { kind, needs, revisionId } = asked;
  const environmentId = environment.id;
  const interested = [actor.id, environment.ownerId];
  await refuseIfNobodyCould(tx, needs, interested);
  const isChanged = await withdrawApprovals(
    tx,
    { environmentId, kind },
    'A changed request has taken its place.',
  );

  const id = newId('apr');
  const quoted = await quote(tx, revisionId, environment.target, terms);
  const approvers = approversIn(needs);
  await tx.approval.createMany({
    data: {
      ...asked,
      id,
      environmentId,
      approvers,
      terms: quoted,
      reason: reason || null,
      requestedById: actor.id,
      lapsesAt: later(await databaseNow(tx), APPROVAL_LAPSES_AFTER_DAYS * DAY * 1000),
    },
  });
  const notice = requestNotice({ id, kind, environment, isChanged }, actor.name, needs, reason);
  await tell(tx, approversFor(approvers, interested), notice, environmentId);
  await announceChange(tx, environmentId);
  await recordAudit(tx, actor, 'approval.request', environment, {
    approvalId: id,
    kind,
    reason,
    blueprint: quoted.blueprint.slug,
    version: quoted.blueprint.version,
    target: environment.target.name,
    rules: needs.map(({ rule }) => rule),
  });
}

export function approversIn(needs: Need[]): string[] {
  return [...new Set(needs.flatMap(({ approvers }) => approvers))];
}

async function quote(tx: Tx, revisionId: string, target: Target, terms: Terms): Promise<Quoted> {
  const revision = await tx.revision.findUniqueOrThrow({
    where: { id: revisionId },
    select: {
      parameters: true,
      version: { select: { number: true, hash: true, blueprint: { select: { slug: true } } } },
    },
  });
  const { number, hash, blueprint } = revision.version;
  return {
    ...terms,
    blueprint: { slug: blueprint.slug, version: number, hash },
    inputs: jsonColumn(revision, 'parameters').map(({ name, label, value }) => ({
      name,
      label,
      value,
    })),
    estimate: await estimateOfRevision(tx, revisionId, target.region),
  };
}

async function refuseIfNobodyCould(tx: Tx, needs: Need[], interested: string[]): Promise<void> {
  for (const { rule, reasons, approvers } of needs.filter((need) => !isMet(need))) {
    if ((await tx.principal.count({ where: approversFor(approvers, interested) })) > 0) continue;
    const message = `${reasons.join(' ')} That needs a yes from someone else, and there is nobody who could give it. An admin can add approvers to ${rule}, or another admin.`;
    throw invalidInput([{ severity: 'error', code: 'guardrail_no_approver', message }]);
  }
}
