import { Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '@/components/ui/banner';
import { ButtonLink } from '@/components/ui/button';
import { leaseOf, outcomeOf } from '@/lib/client/approvals';
import type { Approval } from '@/lib/contracts/approvals';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { REQUEST_NOUNS } from '@/lib/domain/guardrails/approval';
import { Withdraw } from './actions';
import { APPROVAL_LOOKS } from './looks';
import { Needs } from './needs';

const NEWS_FOR_MS = 86_400_000;

/** What an environment waits for, and what it has lately been denied. The stream brings each change. */
export function ApprovalBanners({
  environment,
  actions,
}: {
  environment: EnvironmentDetail;
  actions?: ReactNode;
}) {
  // A denied extension also explains the teardown that follows. A denied update explains no later job.
  const isOvertaken = ({ kind, decidedAt }: Approval) =>
    kind === 'update' && environment.job.createdAt > (decidedAt ?? '');
  const isNews = ({ status, decidedAt }: Approval) =>
    (status === 'rejected' || status === 'lapsed') &&
    Date.parse(environment.updatedAt) - Date.parse(decidedAt ?? '') < NEWS_FOR_MS;
  return environment.approvals.map((approval) => {
    const { id, kind, status, needs, canDecide, canWithdraw } = approval;
    const open = (
      <ButtonLink
        size="small"
        variant={canDecide ? 'primary' : 'secondary'}
        href={`/approvals/${id}`}
      >
        {canDecide ? 'Review it' : 'See the request'}
      </ButtonLink>
    );
    if (status !== 'pending') {
      const { icon, tone } = APPROVAL_LOOKS[status];
      return (
        isNews(approval) &&
        !isOvertaken(approval) && (
          <Banner key={id} {...{ icon, tone }} title={outcomeOf(approval)} actions={open} />
        )
      );
    }
    return (
      <Banner
        key={id}
        tone="warning"
        icon={Clock}
        title={`The ${REQUEST_NOUNS[kind]} waits for approval`}
        actions={
          <>
            {open}
            {actions}
            {canWithdraw && <Withdraw approval={approval} size="small" onDone={() => {}} />}
          </>
        }
      >
        <Needs needs={needs} />
        {kind !== 'update' && <p className="text-dense text-muted">Lease: {leaseOf(approval)}.</p>}
      </Banner>
    );
  });
}
