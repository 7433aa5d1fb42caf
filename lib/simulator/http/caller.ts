import { randomInt } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { AwsError } from '../errors';

const DEFAULT_ACCOUNT = '123456789012';

const CREDENTIAL =
  /^AWS4-HMAC-SHA256 +Credential=([^,]*)\/\d{8}\/([a-z0-9-]{1,40})\/([a-z0-9-]+)\/aws4_request/;
const ACCOUNT_IN_KEY = /^(\d{12})$|^ASIA(\d{12})\d{4}$/;

export interface Caller {
  accountId: string;
  region: string;
  service: string;
  sessionToken: string | undefined;
}

/** Reads who is calling from the signature, which is not verified. */
export function callerOf(headers: IncomingHttpHeaders): Caller {
  if (!headers.authorization) {
    throw new AwsError(
      'MissingAuthenticationToken',
      'Request is missing Authentication Token',
      403,
    );
  }
  const [, key = '', region, service] = CREDENTIAL.exec(headers.authorization) ?? [];
  if (!region || !service) {
    const message = 'The Authorization header must hold a Signature Version 4 credential.';
    throw new AwsError('IncompleteSignature', message);
  }
  const [, plain, issued] = ACCOUNT_IN_KEY.exec(key) ?? [];
  return {
    accountId: plain ?? issued ?? DEFAULT_ACCOUNT,
    region,
    service,
    sessionToken: headers['x-amz-security-token']?.toString(),
  };
}

/** The key spells out its account, so it needs no state to outlive a restart. */
export function issueAccessKey(accountId: string): string {
  return `ASIA${accountId}${randomInt(1000, 10_000)}`;
}
