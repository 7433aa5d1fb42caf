import type { TeardownPreview } from '@/lib/contracts/teardown';
import { withinOf } from '@/lib/domain/lifecycle/nested';
import { FINISHED_STATUSES } from '@/lib/domain/lifecycle/resources';
import { hasOwnProtection } from '@/lib/domain/lifecycle/stack';
import { contentsOf } from '@/lib/domain/teardown/containers';
import { FUNCTION, LOG_GROUP, ownLogGroupOf, type Fate } from '@/lib/domain/teardown/receipt';
import { isAwsFailure } from '@/lib/server/aws/failure';
import { maskerOf } from '@/lib/server/db/revision-secrets';
import type { Context } from '../context';
import { getEnvironment } from '../environments/get';
import { readBlockers, readContents, withFates, type Content } from './contents';
import { mayEmpty } from './steps';
import { protectionOf, whyInUse } from './tear-down';

export async function previewTeardown(context: Context, ref: string): Promise<TeardownPreview> {
  const environment = await getEnvironment(context, ref);
  const inUse = await whyInUse(context.db, context, environment);
  const blockers = [
    ...(environment.protected ? [protectionOf(environment)] : []),
    ...(inUse ? [inUse] : []),
  ];
  try {
    const read = await readFromAws(context, environment.id);
    return { resources: read.resources, blockers: [...blockers, ...read.blockers], unread: null };
  } catch (error) {
    if (!isAwsFailure(error)) throw error;
    const resources = environment.resources
      .filter(({ status }) => status && !FINISHED_STATUSES.includes(status))
      .map(({ within, logicalId, resourceType, physicalId }) => ({
        within,
        logicalId,
        resourceType,
        physicalId,
        fate: 'unknown' as const,
        note: null,
      }));
    return { resources, blockers, unread: error.message };
  }
}

async function readFromAws({ db, aws, keyring }: Context, id: string) {
  const { target, stacks } = await db.environment.findUniqueOrThrow({
    where: { id },
    select: {
      target: true,
      stacks: {
        where: { goneAt: null },
        orderBy: { key: 'asc' },
        include: { revision: { select: { id: true, versionId: true, sealedSecrets: true } } },
      },
    },
  });
  const cloud = aws.cloudOf(target);
  const preview: Omit<TeardownPreview, 'unread'> = { resources: [], blockers: [] };
  const names = stacks.map(({ name }) => name);
  for (const { arn, key, parentId, revision, ...stack } of stacks) {
    if (!arn || parentId) continue;
    const mask = maskerOf(keyring, revision);
    const contents = await withFates(cloud, await readContents(cloud, arn, withinOf(key)));
    const empties = await mayEmpty(db, revision.versionId);
    const isProtectedByPortal = hasOwnProtection(stack);
    preview.blockers.push(
      ...(await readBlockers(cloud, { arn, isProtectedByPortal }, contents, names)).map(mask),
    );
    for (const resource of contents) {
      const { within, logicalId, resourceType, physicalId, fate } = resource;
      const note = noteOn(resource, contents, empties);
      preview.resources.push({
        within,
        logicalId,
        resourceType,
        fate,
        physicalId: mask(physicalId) || null,
        note: note && mask(note),
      });
    }
  }
  return preview;
}

function noteOn(
  resource: Content & { fate: Fate },
  all: Content[],
  empties: boolean,
): string | null {
  const { resourceType, physicalId, fate } = resource;
  if (fate === 'snapshot') return 'A snapshot of it stays, and costs money.';
  if (fate !== 'deleted') return null;
  const contents = contentsOf(resourceType);
  if (contents)
    return empties
      ? `All its ${contents} go with it.`
      : `The teardown fails if it still holds ${contents}.`;
  const logGroup = ownLogGroupOf(physicalId);
  const isDeclared = all.some(
    (each) => each.resourceType === LOG_GROUP && each.physicalId === logGroup,
  );
  return resourceType === FUNCTION && !isDeclared
    ? 'A log group that it has made for itself stays.'
    : null;
}
