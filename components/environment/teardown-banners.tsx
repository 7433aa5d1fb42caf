import { Archive, CircleMinus } from 'lucide-react';
import { shortType } from '@/components/catalog/services';
import { Banner } from '@/components/ui/banner';
import { ButtonLink } from '@/components/ui/button';
import { Time } from '@/components/ui/time';
import { withQuery } from '@/components/ui/url';
import type { EnvironmentDetail, Resource } from '@/lib/contracts/environments';
import type { Trigger } from '@/lib/domain/lifecycle/status';
import { counted } from '@/lib/domain/words';
import { ResourceName } from './resource-name';
import { RETAINED_STATUS } from './status-looks';

export function RetainedBanner({
  resources,
  simulated,
}: {
  resources: Resource[];
  simulated: boolean;
}) {
  const retained = resources.filter(({ status }) => status === RETAINED_STATUS);
  if (retained.length === 0) return null;
  return (
    <Banner
      tone="warning"
      icon={Archive}
      title={`${counted(retained.length, 'resource')} retained`}
    >
      <p>
        CloudFormation did not delete what is listed here.
        {!simulated &&
          ' It stays in the account, and may cost money, until you delete it yourself.'}
      </p>
      <ul className="space-y-1 text-dense">
        {retained.map(({ within, logicalId, resourceType, physicalId }, index) => (
          <li key={index} className="flex flex-wrap gap-x-2">
            <span className="font-medium">
              <ResourceName within={within} logicalId={logicalId} />
            </span>
            <span className="text-muted">{shortType(resourceType)}</span>
            <code className="select-all">{physicalId}</code>
          </li>
        ))}
      </ul>
    </Banner>
  );
}

const ENDINGS: Record<Trigger, string> = {
  request: 'Torn down',
  schedule: 'Torn down',
  expiry: 'Expired and torn down',
  outside: 'Found deleted outside the portal',
};

export function DeletedBanner({
  environment,
  launches,
}: {
  environment: EnvironmentDetail;
  launches: boolean;
}) {
  const { job, updatedAt, blueprint, target, adopted } = environment;
  return (
    <Banner
      tone="neutral"
      icon={CircleMinus}
      title={
        <>
          {ENDINGS[job.trigger]} <Time at={job.finishedAt ?? updatedAt} />
        </>
      }
      actions={
        launches &&
        blueprint.visible &&
        !adopted && (
          <ButtonLink
            size="small"
            href={withQuery(`/blueprints/${blueprint.slug}/launch`, { target })}
          >
            Launch another
          </ButtonLink>
        )
      }
    >
      <p className="text-muted">Its inputs, events and timelines stay here as a record.</p>
    </Banner>
  );
}
