import { isFinished } from '@/lib/domain/lifecycle/resources';
import { storeResources } from '../follower/store-resources';
import { claimStep } from './claim';
import type { StepRun } from './step';

/** Brings a stack's resources into line with AWS's list of them, where events have not told it all. */
export async function takeStock(
  run: StepRun,
  stack: { id: string; arn: string | null },
): Promise<void> {
  const { runtime, cloud, step, mask } = run;
  const listed = (await cloud.listResources(stack.arn ?? '')).map((resource) => ({
    ...resource,
    physicalId: mask(resource.physicalId),
    reason: resource.reason && mask(resource.reason),
  }));
  const known = (await runtime.db.resource.findMany({ where: { stackId: stack.id } })).filter(
    (row) => !isFinished(row),
  );
  const keyOf = ({ logicalId, physicalId }: { logicalId: string; physicalId: string }) =>
    `${logicalId} ${physicalId}`;
  const listedKeys = new Set(listed.map(keyOf));
  const knownKeys = new Set(known.map(keyOf));
  const gone = known
    .filter((row) => !listedKeys.has(keyOf(row)) && row.status !== 'DELETE_FAILED')
    .map(({ stackId, created, ...row }) => ({ ...row, status: 'DELETE_COMPLETE' }));
  const news = [...gone, ...listed.filter((resource) => !knownKeys.has(keyOf(resource)))];
  await claimStep(run, (tx) =>
    storeResources(
      tx,
      stack.id,
      news.map((each) => ({ ...each, jobId: step.jobId })),
    ),
  );
}
