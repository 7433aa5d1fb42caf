import { Archive } from 'lucide-react';
import type { ActionProps } from '@/components/environment/actions';
import { ResourceNotes } from '@/components/environment/resource-notes';
import { Banner } from '@/components/ui/banner';
import { ButtonLink } from '@/components/ui/button';
import { canManage } from '@/lib/client/access';
import { isLeftBehind } from '@/lib/client/standing';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { fewOf } from '@/lib/domain/collections';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { canContinueRollback, canRerun, isUp, updatesStacks } from '@/lib/domain/lifecycle/status';
import { counted } from '@/lib/domain/words';
import { ContinueRollback } from './continue-rollback';
import { whileStuck } from './wording';

/** What earlier updates have left undone. It outlasts their jobs, and so their causes. */
export function UpdateAftermath(acting: ActionProps) {
  const { environment } = acting;
  if (!isUp(environment)) return null;
  return (
    <>
      {canContinueRollback(environment) ? (
        !isStuckByLatestJob(environment) && <StuckBanner {...acting} />
      ) : (
        <UnfinishedBanner environment={environment} />
      )}
      <LeftBehindBanner environment={environment} />
    </>
  );
}

/** If so, the banner of that job's cause says it, and offers the way on. */
export function isStuckByLatestJob(environment: EnvironmentDetail): boolean {
  const { job } = environment;
  return (
    canContinueRollback(environment) &&
    updatesStacks(job) &&
    job.cause?.kind !== 'cancelled' &&
    job.cause !== null
  );
}

function StuckBanner(acting: ActionProps) {
  const { skippable, resources } = acting.environment;
  const failed = resources.filter((each) => skippable.includes(pathOf(each)));
  return (
    <Banner
      tone="danger"
      title="The update could not be rolled back"
      actions={canManage(acting.environment) && <ContinueRollback {...acting} />}
    >
      <p>{whileStuck(acting.environment)} Mend what it failed on and continue, or skip that.</p>
      <ResourceNotes
        heading="Not rolled back"
        items={failed.map((each) => ({ ...each, note: each.reason }))}
      />
    </Banner>
  );
}

function UnfinishedBanner({ environment }: { environment: EnvironmentDetail }) {
  const { id, status, stacks } = environment;
  const ahead = stacks.filter((stack) => stack.ahead).map(({ key, name }) => key ?? name);
  if (ahead.length === 0 && (status !== 'failed' || canRerun(environment))) return null;
  return (
    <Banner
      tone="warning"
      title={
        ahead.length > 0
          ? `The update of ${fewOf(ahead, 'conjunction')} could not be taken back`
          : 'Its last update did not finish'
      }
      actions={
        canManage(environment) && (
          <ButtonLink size="small" href={`/environments/${id}/update`}>
            Update again
          </ButtonLink>
        )
      }
    >
      <p>
        {ahead.length > 0
          ? 'That part is ahead of the version and inputs shown here.'
          : 'Its stacks are up, but not all of its set-up has run.'}{' '}
        Updating again mends it, even with nothing changed.
      </p>
    </Banner>
  );
}

function LeftBehindBanner({ environment }: { environment: EnvironmentDetail }) {
  const left = environment.resources.filter((each) => isLeftBehind(each, environment));
  if (left.length === 0) return null;
  return (
    <Banner
      tone="warning"
      icon={Archive}
      title={`An update left ${counted(left.length, 'old resource')} behind`}
    >
      <p>
        CloudFormation could not delete what is listed here, and no longer manages it.
        {!environment.simulated && ' It may cost money until you delete it yourself.'}
      </p>
      <ResourceNotes
        heading="Left behind"
        items={left.map((each) => ({
          ...each,
          note: [each.physicalId, each.reason].filter(Boolean).join(': '),
        }))}
      />
    </Banner>
  );
}
