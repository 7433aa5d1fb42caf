import { randomUUID } from 'node:crypto';
import { driftOf } from '@/lib/simulator/drift/detect';
import { isOver } from '@/lib/simulator/drift/results';
import { invalid } from '@/lib/simulator/errors';
import type { Action } from '@/lib/simulator/http/types';
import { requireStack } from '../request';

const DETECTION_MS = 10_000;
const CHECKABLE = [
  'CREATE_COMPLETE',
  'UPDATE_COMPLETE',
  'UPDATE_ROLLBACK_COMPLETE',
  'UPDATE_ROLLBACK_FAILED',
];

export const detectStackDrift: Action = (query, { region, engine }) => {
  const stack = requireStack(query, region, 'bracketed');
  const { name, status } = stack.state;
  if (!CHECKABLE.includes(status))
    throw invalid(`Drift detection cannot be performed on stack [${name}] in status ${status}`);
  if (!stack.detections.every(isOver))
    throw invalid(`Drift detection is already in progress for stack [${name}]`);
  const wanted = query.list('LogicalResourceIds');
  const absent = wanted.find((logicalId) => !stack.resources.has(logicalId));
  if (absent !== undefined) throw invalid(`Resource ${absent} does not exist for stack ${name}`);

  const drifts = [...stack.resources.values()]
    .filter(({ logicalId }) => wanted.length === 0 || wanted.includes(logicalId))
    .flatMap((resource) => driftOf(resource) ?? []);
  const id = randomUUID();
  const startedAt = Date.now();
  stack.addDetection({ id, startedAt, readyAt: startedAt + DETECTION_MS / engine.speed, drifts });
  return { StackDriftDetectionId: id };
};
