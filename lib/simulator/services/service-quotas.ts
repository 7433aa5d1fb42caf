import { asText } from '@/lib/domain/template/types';
import { AwsError } from '../errors';
import { jsonService } from '../http/json-service';

/** As in an account that has had them raised, so that trying things out never runs into them. */
const RAISED = 10_000;

const NAMES: Record<string, string> = {
  'vpc L-F678F1CE': 'VPCs per Region',
  'ec2 L-0263D0A3': 'EC2-VPC Elastic IPs',
};

export const SERVICE_QUOTAS = jsonService({
  GetServiceQuota({ ServiceCode, QuotaCode }) {
    const QuotaName = NAMES[`${asText(ServiceCode)} ${asText(QuotaCode)}`];
    if (!QuotaName)
      throw new AwsError('NoSuchResourceException', 'The specified quota does not exist.');
    return { Quota: { ServiceCode, QuotaCode, QuotaName, Value: RAISED, Adjustable: true } };
  },
});
