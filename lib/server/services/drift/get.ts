import type { Drift } from '@/lib/contracts/drift';
import { Refusal } from '@/lib/server/core/errors';
import type { Context } from '../context';
import { environmentIdOf } from '../environments/access';
import { driftView } from './view';

export async function getDrift(context: Context, ref: string): Promise<Drift> {
  const { name, status, drift } = await context.db.environment.findUniqueOrThrow({
    where: { id: await environmentIdOf(context.db, context, ref) },
    include: { drift: true },
  });
  if (!drift)
    throw new Refusal(
      'not_found',
      `${name} has not been checked for drift since it was last changed.`,
    );
  return driftView(drift, status === 'asleep');
}
