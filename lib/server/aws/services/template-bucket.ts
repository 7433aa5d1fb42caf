import {
  CreateBucketCommand,
  PutBucketLifecycleConfigurationCommand,
  PutObjectCommand,
  PutPublicAccessBlockCommand,
  S3Client,
  type BucketLocationConstraint,
} from '@aws-sdk/client-s3';
import { TEMPLATE_KEEP_DAYS } from '@/lib/domain/onboarding/template';
import { partitionOf } from '@/lib/domain/template/place';
import type { ClientConfig } from '../session';
import { using } from '../using';

export interface BucketRef {
  Bucket: string;
  /** Makes S3 refuse a bucket of that name in someone else's account. */
  ExpectedBucketOwner: string;
}

export function withS3<T>(config: ClientConfig, use: (s3: S3Client) => Promise<T>): Promise<T> {
  return using(new S3Client({ ...config, forcePathStyle: config.endpoint !== undefined }), use);
}

export async function uploadTemplate(
  config: ClientConfig,
  bucket: BucketRef,
  key: string,
  body: string,
) {
  await withS3(config, (s3) => s3.send(new PutObjectCommand({ ...bucket, Key: key, Body: body })));
  // CloudFormation reads this itself, so it is S3's public address even behind a private endpoint.
  return `https://s3.${config.region}.${partitionOf(config.region).urlSuffix}/${bucket.Bucket}/${key}`;
}

/** Safe to repeat. S3 encrypts every new bucket by itself. */
export function createTemplateBucket(config: ClientConfig, bucket: BucketRef): Promise<void> {
  return withS3(config, async (s3) => {
    // us-east-1 is the one region that refuses to be named.
    const CreateBucketConfiguration =
      config.region === 'us-east-1'
        ? undefined
        : { LocationConstraint: config.region as BucketLocationConstraint };
    await s3
      .send(new CreateBucketCommand({ Bucket: bucket.Bucket, CreateBucketConfiguration }))
      .catch((error: Error) => {
        if (error.name !== 'BucketAlreadyOwnedByYou') throw error;
      });

    const PublicAccessBlockConfiguration = {
      BlockPublicAcls: true,
      IgnorePublicAcls: true,
      BlockPublicPolicy: true,
      RestrictPublicBuckets: true,
    };
    await s3.send(new PutPublicAccessBlockCommand({ ...bucket, PublicAccessBlockConfiguration }));

    const expiry = {
      ID: 'expire-templates',
      Status: 'Enabled' as const,
      Filter: { Prefix: '' },
      Expiration: { Days: TEMPLATE_KEEP_DAYS },
    };
    await s3.send(
      new PutBucketLifecycleConfigurationCommand({
        ...bucket,
        LifecycleConfiguration: { Rules: [expiry] },
      }),
    );
  });
}
