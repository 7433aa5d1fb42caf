import { DAY_MS, HOUR_MS } from '@/lib/domain/duration';

/** What deleting its stack will do to a resource. `snapshot` deletes it and leaves one. */
export const FATES = ['deleted', 'snapshot', 'retained', 'unknown'] as const;
export type Fate = (typeof FATES)[number];

/** What it did. */
export const OUTCOMES = ['deleted', 'retained', 'remaining'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const BUCKET = 'AWS::S3::Bucket';
export const FUNCTION = 'AWS::Lambda::Function';
export const LOG_GROUP = 'AWS::Logs::LogGroup';
export const KEY = /^AWS::KMS::(Replica)?Key$/;

/** The type of the snapshots that each type leaves. */
export const SNAPSHOT_TYPES = {
  'AWS::EC2::Volume': 'AWS::EC2::Snapshot',
  'AWS::RDS::DBInstance': 'AWS::RDS::DBSnapshot',
  'AWS::RDS::DBCluster': 'AWS::RDS::DBClusterSnapshot',
  'AWS::DocDB::DBCluster': 'AWS::RDS::DBClusterSnapshot',
  'AWS::Neptune::DBCluster': 'AWS::RDS::DBClusterSnapshot',
} as const;
type SnapshotType = (typeof SNAPSHOT_TYPES)[keyof typeof SNAPSHOT_TYPES];

/** Stands for the snapshot of a type whose snapshots the portal cannot list. */
export const UNLISTED_SNAPSHOT = 'Snapshot';

function isSnapshot(resourceType: string): resourceType is SnapshotType {
  return Object.values<string>(SNAPSHOT_TYPES).includes(resourceType);
}

/** Whether the portal can delete such a leftover. */
export function isRemovable(resourceType: string): boolean {
  return isSnapshot(resourceType) || resourceType === LOG_GROUP || resourceType === BUCKET;
}

export function ownLogGroupOf(functionName: string): string {
  return `/aws/lambda/${functionName}`;
}

export interface Line {
  outcome: Outcome;
  verified: boolean;
  note: string | null;
}

/** What CloudFormation says became of a resource, before anything is checked. */
export function lineOf(
  { resourceType, status, reason }: { resourceType: string; status: string; reason: string | null },
  wasForced: boolean,
): Line {
  const line = (outcome: Outcome, note: string | null) => ({ outcome, verified: false, note });
  if (status === 'DELETE_COMPLETE' && KEY.test(resourceType))
    return line(
      'deleted',
      'It is disabled, and AWS destroys it after its waiting period of up to 30 days.',
    );
  if (status === 'DELETE_COMPLETE') return line('deleted', null);
  if (status === 'DELETE_SKIPPED' && wasForced)
    return line('remaining', 'It could not be deleted, and the teardown was forced.');
  if (status === 'DELETE_SKIPPED') return line('retained', reason);
  return line('remaining', status === 'DELETE_FAILED' || status === 'UNKNOWN' ? reason : null);
}

/** What a read of a resource found, or why it could tell nothing and whether a later one may. */
export type Sighting =
  { exists: boolean } | { exists?: undefined; why: string; isPassing?: boolean };

const CHECK_EVERY_MS = { least: 60_000, most: 6 * HOUR_MS };
const CHECK_DELETED_FOR_MS = DAY_MS;

/** A survivor is read for as long as it lasts, ever less often. The deleted get a day to be confirmed. */
export function nextCheckMs(outcome: Outcome, mayYetTell: boolean, ageMs: number) {
  if (outcome === 'deleted' && !(mayYetTell && ageMs < CHECK_DELETED_FOR_MS)) return undefined;
  return Math.min(Math.max(CHECK_EVERY_MS.least, ageMs / 2), CHECK_EVERY_MS.most);
}

export const STILL_THERE = 'CloudFormation reported it deleted, and it is still there.';

/** What a read shows goes before what CloudFormation said. */
export function afterSighting(line: Line, sighting: Sighting): Line {
  const { outcome, note } = line;
  if (sighting.exists === undefined)
    return { outcome, verified: false, note: note ?? sighting.why };
  if (!sighting.exists) return { outcome: 'deleted', verified: true, note: null };
  return outcome === 'deleted'
    ? { outcome: 'remaining', verified: true, note: STILL_THERE }
    : { outcome, verified: true, note };
}

/** Such as `12 deleted, 1 retained. 11 of 13 checked afterwards.` */
export function summaryOf(lines: readonly Pick<Line, 'outcome' | 'verified'>[]): string {
  if (lines.length === 0) return 'Nothing had been created.';
  const counts = OUTCOMES.flatMap((outcome) => {
    const count = lines.filter((line) => line.outcome === outcome).length;
    return count > 0 ? `${count} ${outcome}` : [];
  });
  const checked = lines.filter(({ verified }) => verified).length;
  return `${counts.join(', ')}. ${checked} of ${lines.length} checked afterwards.`;
}
