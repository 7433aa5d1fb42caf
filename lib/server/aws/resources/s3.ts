import {
  DeleteBucketCommand,
  DeleteObjectsCommand,
  GetBucketTaggingCommand,
  ListObjectVersionsCommand,
} from '@aws-sdk/client-s3';
import { AwsFailure } from '../failure';
import { withS3 } from '../services/template-bucket';
import type { Handlers, Subject } from './handler';

const STACK_TAG = 'aws:cloudformation:stack-id';
/** The most that DeleteObjects takes. */
const BATCH_SIZE = 1000;

const bucketOf = ({ id, accountId }: Subject) => ({ Bucket: id, ExpectedBucketOwner: accountId });

export const HANDLERS: Handlers = {
  'AWS::S3::Bucket': {
    // Unlike HeadBucket, this answers with an error that has a name.
    find: (subject) =>
      withS3(subject.config, async (s3) => {
        const tags = await s3.send(new GetBucketTaggingCommand(bucketOf(subject))).then(
          ({ TagSet }) => TagSet,
          (error: Error) => {
            if (error.name !== 'NoSuchTagSet') throw error;
          },
        );
        return { stackArn: tags?.find(({ Key }) => Key === STACK_TAG)?.Value ?? null };
      }),

    // Always the first page, since what was on it before is gone.
    emptySome: (subject) =>
      withS3(subject.config, async (s3) => {
        const bucket = bucketOf(subject);
        const page = await s3.send(
          new ListObjectVersionsCommand({ ...bucket, MaxKeys: BATCH_SIZE }),
        );
        const listed = [...(page.Versions ?? []), ...(page.DeleteMarkers ?? [])];
        const Objects = listed
          .slice(0, BATCH_SIZE)
          .map(({ Key, VersionId }) => ({ Key, VersionId }));
        if (Objects.length === 0) return { removed: 0, left: 'none' };

        const { Errors: refused = [] } = await s3.send(
          new DeleteObjectsCommand({ ...bucket, Delete: { Objects, Quiet: true } }),
        );
        const removed = Objects.length - refused.length;
        if (removed <= 0) {
          const { Code: awsCode, Message = awsCode } = refused[0] ?? {};
          throw new AwsFailure('refused', `S3 did not delete its objects: ${Message}`, { awsCode });
        }
        return { removed, left: page.IsTruncated || removed < listed.length ? 'more' : 'none' };
      }),

    remove: (subject) =>
      withS3(subject.config, (s3) => s3.send(new DeleteBucketCommand(bucketOf(subject)))),
  },
};
