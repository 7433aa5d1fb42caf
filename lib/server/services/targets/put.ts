import type { PutTarget, Target } from '@/lib/contracts/targets';
import type { Target as TargetRow } from '@/lib/generated/prisma/client';
import { invalidField } from '@/lib/server/core/errors';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { lockKey } from '@/lib/server/db/locks';
import { requireAdmin, type Context, type Saved } from '../context';
import { auditedSettings } from './audited';
import { getTarget } from './get';
import { identify, routeOf } from './identify';
import { refuseBuiltIn, refuseWhileInUse } from './refusals';
import { findTarget, targetLockKey } from './rows';

type Settings = Omit<TargetRow, 'id' | 'name' | 'createdAt' | 'removedAt'>;

export async function putTarget(
  context: Context,
  name: string,
  request: PutTarget,
): Promise<Saved<Target>> {
  requireAdmin(context, 'add or change targets');
  refuseBuiltIn(name);
  const settings = await checkedSettings(context, request);

  const created = await context.db.$transaction(async (tx) => {
    await lockKey(tx, targetLockKey(name));
    const present = await findTarget(tx, name);
    const changed = (Object.keys(settings) as (keyof Settings)[]).filter(
      (key) => settings[key] !== present?.[key],
    );
    if (changed.length === 0) return false;

    if (present && changed.some((key) => key === 'scope' || key === 'simulated')) {
      await refuseWhileInUse(tx, present, 'move to another account, region or endpoint');
    }
    const row = present
      ? await tx.target.update({ where: { id: present.id }, data: settings })
      : await tx.target.create({ data: { id: newId('tgt'), name, ...settings } });
    const after = auditedSettings(row);
    await recordAudit(tx, context.actor, present ? 'target.change' : 'target.add', row, {
      ...after,
      before: present && auditedSettings(present),
      after,
      ...(present && changed.includes('externalId') && { externalIdChanged: true }),
    });
    return !present;
  });
  return { created, saved: await getTarget(context, name) };
}

async function checkedSettings(context: Context, request: PutTarget): Promise<Settings> {
  const { leaseDefault, leaseMax } = request;
  if (leaseDefault && leaseMax && leaseDefault > leaseMax) {
    const message = 'The default lease cannot be longer than the maximum.';
    throw invalidField('leaseDefault', 'invalid_field', message);
  }
  const route = await routeOf(context, request);
  if (route.externalId && !route.roleArn) {
    throw invalidField(
      'externalId',
      'needs_role',
      'An external id is used only with a role to assume.',
    );
  }
  const { accountId, simulated } = await identify(context, route);

  const executionRoleArn = request.executionRoleArn ?? null;
  if (executionRoleArn && executionRoleArn.split(':')[4] !== accountId) {
    const message = `The execution role must be in the target's own account, ${accountId}.`;
    throw invalidField('executionRoleArn', 'other_account', message);
  }
  return {
    ...route,
    accountId,
    simulated,
    scope: [accountId, route.region, route.endpoint ?? 'aws'].join('/'),
    executionRoleArn,
    templateBucket: request.templateBucket ?? null,
    readsPerSecond: request.readsPerSecond,
    writesPerSecond: request.writesPerSecond,
    leaseDefault,
    leaseMax,
  };
}
