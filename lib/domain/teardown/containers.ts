import { entryOf } from '@/lib/domain/template/types';

/** What AWS deletes only when it is empty, and the portal can empty. */
const CONTENTS = {
  'AWS::S3::Bucket': 'objects',
  'AWS::ECR::Repository': 'images',
  'AWS::Backup::BackupVault': 'recovery points',
};
export type ContainerType = keyof typeof CONTENTS;

export const CONTAINER_TYPES = Object.keys(CONTENTS);

export function isContainer(resourceType: string): resourceType is ContainerType {
  return Object.hasOwn(CONTENTS, resourceType);
}

export function contentsOf(resourceType: string): string | undefined {
  return entryOf(CONTENTS, resourceType);
}

/** What AWS shows of who made the thing that now has a name. */
export interface Provenance {
  /** The stack that its tags name. Null if it has tags to read, and they name none. */
  stackArn?: string | null;
  createdAt?: Date;
}

/** A service and CloudFormation stamp one creation a little apart. */
const STAMPS_DIFFER_MS = 60_000;

/**
 * A name can be deleted and taken again, and then the stack's id for it leads to someone else's.
 * CloudFormation tags every bucket that it makes, so on real AWS that tag can be demanded.
 */
export function isStillOurs(
  found: Provenance,
  ours: { stackArn: string | null; madeBy: Date; madeAfter?: Date; needsTag?: boolean },
): boolean {
  if (found.stackArn === null && ours.needsTag) return false;
  if (found.stackArn && found.stackArn !== ours.stackArn) return false;
  if (!found.createdAt) return true;
  const madeAt = Number(found.createdAt);
  return (
    madeAt >= Number(ours.madeAfter ?? 0) - STAMPS_DIFFER_MS &&
    madeAt <= Number(ours.madeBy) + STAMPS_DIFFER_MS
  );
}
