import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { EvaluationError } from '@/lib/domain/template/evaluation';
import { entryOf } from '@/lib/domain/template/types';
import { CLOUDFORMATION } from '../cloudformation/service';
import { ECS } from '../services/ecs';
import { LOGS } from '../services/logs';
import { EC2 } from '../ec2/service';
import { AwsError, invalid, reportFault } from '../errors';
import { IAM } from '../iam/service';
import { S3 } from '../s3/service';
import { SECRETS_MANAGER } from '../secrets-manager';
import { AUTO_SCALING } from '../services/auto-scaling';
import { BACKUP } from '../services/backup';
import { CLOUD_CONTROL } from '../services/cloud-control';
import { ECR } from '../services/ecr';
import { RDS } from '../services/rds';
import { ROUTE_53 } from '../services/route-53';
import { SERVICE_QUOTAS } from '../services/service-quotas';
import { STS } from '../sts';
import { callerOf } from './caller';
import { queryService } from './query-service';
import type { Reply, Service, Services } from './types';

/** Room for 200 parameters of 4,096 bytes and a template, with every byte escaped. */
const MAX_BODY_BYTES = 4 * 1024 * 1024;

/** By the name in a request's signature. */
const SERVICES: Record<string, Service> = {
  autoscaling: AUTO_SCALING,
  backup: BACKUP,
  cloudcontrolapi: CLOUD_CONTROL,
  cloudformation: CLOUDFORMATION,
  ec2: EC2,
  ecr: ECR,
  ecs: ECS,
  iam: IAM,
  logs: LOGS,
  rds: RDS,
  route53: ROUTE_53,
  s3: S3,
  secretsmanager: SECRETS_MANAGER,
  servicequotas: SERVICE_QUOTAS,
  sts: STS,
};
/** Refuses every call by its name. */
const ANY_OTHER = queryService('', {});

/** Answers one request. It never rejects. */
export async function serve(
  opening: Promise<Services>,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const requestId = randomUUID();
  let service = ANY_OTHER;
  let reply: Reply;
  try {
    const caller = callerOf(request.headers);
    service = entryOf(SERVICES, caller.service) ?? ANY_OTHER;
    const body = await readBody(request);
    const services = await opening;
    const region = services.world.region(caller.accountId, caller.region);
    const context = { ...services, caller, region, host: request.headers.host };
    reply = service.answer({ request, body, requestId }, context);
  } catch (error) {
    reply = service.refuse(asAwsError(error), requestId);
  }
  response.writeHead(reply.status, {
    'content-type': 'text/xml',
    'content-length': Buffer.byteLength(reply.body ?? ''),
    [service === S3 ? 'x-amz-request-id' : 'x-amzn-requestid']: requestId,
    ...reply.headers,
  });
  response.end(reply.body);
}

/** Past the limit it rejects at once and drops the rest, so the client can read the refusal. */
function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_BYTES) {
        chunks.push(chunk);
        return;
      }
      const message = `The simulator takes requests of at most ${MAX_BODY_BYTES} bytes.`;
      reject(new AwsError('RequestEntityTooLarge', message, 413));
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new AwsError('IncompleteBody', 'The request was cut off.')));
  });
}

function asAwsError(error: unknown): AwsError {
  if (error instanceof AwsError) return error;
  if (error instanceof EvaluationError) return invalid(error.message);
  reportFault(error);
  return new AwsError('InternalFailure', 'The simulator could not carry out the request.', 500);
}
