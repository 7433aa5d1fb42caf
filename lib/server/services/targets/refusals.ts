import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { counted } from '@/lib/domain/words';
import type { Target } from '@/lib/generated/prisma/client';
import type { AwsFailure } from '@/lib/server/aws/failure';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';

export function noSuchTarget(name: string): Refusal {
  return new Refusal('not_found', `There is no target called ${name}.`);
}

export function refuseBuiltIn(name: string): void {
  if (name !== LOCAL_TARGET) return;
  throw new Refusal(
    'conflict',
    `The target ${name} is the built-in simulator, which cannot be changed. Add one with another name.`,
  );
}

/** Refuses a change that would cut environments off from their stacks. */
export async function refuseWhileInUse(tx: Tx, target: Target, change: string): Promise<void> {
  const pool = await tx.pool.findFirst({ where: { targetId: target.id } });
  if (pool)
    throw new Refusal(
      'conflict',
      `The target ${target.name} cannot ${change} while the pool ${pool.name} launches on it.`,
    );
  const count = await tx.environment.count({
    where: { targetId: target.id, status: { not: 'deleted' } },
  });
  if (count === 0) return;
  throw new Refusal(
    'conflict',
    `The target ${target.name} still has ${counted(count, 'environment')} in account ${target.accountId}, ${target.region}, so it cannot ${change} until they are torn down.`,
  );
}

/** Passes a failure at AWS on to the admin who is waiting for the answer. */
export function awsRefusal(
  failure: AwsFailure,
  field: string,
  message = failure.details.forAdmins ?? failure.message,
): Refusal {
  const { command } = failure.details;
  return new Refusal('aws_refused', message, {
    findings: [
      { severity: 'error', code: `aws_${failure.kind}`, message, field, suggestion: command },
    ],
    command,
  });
}
