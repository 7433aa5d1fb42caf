import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { promisify } from 'node:util';
import { programPath } from './programs';

/** Runs `aws cloudformation` against an endpoint, with none of this machine's AWS settings. */
export async function awsCloudFormation(url: string, ...words: string[]) {
  const env = {
    PATH: process.env.PATH,
    AWS_ACCESS_KEY_ID: 'test',
    AWS_SECRET_ACCESS_KEY: 'test',
    AWS_DEFAULT_REGION: 'us-east-1',
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  const command = ['--endpoint-url', url, 'cloudformation', ...words];
  const { stdout } = await promisify(execFile)(programPath('aws'), command, { env });
  return stdout.startsWith('{') ? JSON.parse(stdout) : stdout;
}
