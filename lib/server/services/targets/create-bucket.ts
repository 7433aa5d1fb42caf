import type { Target } from '@/lib/contracts/targets';
import { isAwsFailure } from '@/lib/server/aws/failure';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context } from '../context';
import { getTarget } from './get';
import { defaultBucketName } from './bucket-name';
import { awsRefusal, noSuchTarget } from './refusals';
import { findTarget } from './rows';

export async function createTemplateBucket(context: Context, name: string): Promise<Target> {
  requireAdmin(context, 'create a template bucket');
  const { db, aws, actor, installation } = context;
  const target = await findTarget(db, name);
  if (!target) throw noSuchTarget(name);

  if (!target.templateBucket) {
    // The name is always the same, so a repeat after a crash finds the bucket and makes no second.
    const templateBucket = defaultBucketName(installation.id, target);
    await aws
      .cloudOf(target)
      .createTemplateBucket(templateBucket)
      .catch((error: unknown) => {
        throw isAwsFailure(error) ? awsRefusal(error, 'templateBucket') : error;
      });
    await db.$transaction(async (tx) => {
      await tx.target.updateMany({
        where: { id: target.id, scope: target.scope },
        data: { templateBucket },
      });
      await recordAudit(tx, actor, 'target.create_bucket', target, {
        templateBucket,
        before: { templateBucket: null },
        after: { templateBucket },
      });
    });
  }
  return getTarget(context, name);
}
