import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import type { ClientConfig } from '../session';

/** A binary secret is given in Base64, as the AWS CLI prints it. */
export async function readSecret(config: ClientConfig, SecretId: string): Promise<string> {
  const client = new SecretsManagerClient(config);
  // The stage is the default one, but a policy with a condition on it refuses a call without it.
  const { SecretString, SecretBinary } = await client
    .send(new GetSecretValueCommand({ SecretId, VersionStage: 'AWSCURRENT' }))
    .finally(() => client.destroy());
  return SecretString ?? Buffer.from(SecretBinary ?? []).toString('base64');
}
