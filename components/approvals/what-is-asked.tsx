import { Fact, Facts } from '@/components/ui/facts';
import { Panel } from '@/components/ui/panel';
import { Countdown, Time } from '@/components/ui/time';
import { costOf, leaseOf } from '@/lib/client/approvals';
import { daysLabel } from '@/lib/client/bookings';
import type { ApprovalDetail } from '@/lib/contracts/approval-detail';

export function WhatIsAsked({ approval }: { approval: ApprovalDetail }) {
  const { status, blueprint, reason } = approval;
  return (
    <Panel title="What is asked">
      <Facts>
        {reason && <Fact label="Reason">{reason}</Fact>}
        <Fact label="Blueprint">
          <span>
            {blueprint.slug} v{blueprint.version}{' '}
            <code className="text-muted">{blueprint.hash.slice(0, 12)}</code>
          </span>
        </Fact>
        <Fact label="Target">{approval.target}</Fact>
        <Fact label="Owner">{approval.owner.name}</Fact>
        {approval.readyBy && (
          <Fact label="Ready by">
            <span>
              <Time at={approval.readyBy} />
              {approval.repeat.length > 0 && `, and again on: ${daysLabel(approval.repeat)}`}
            </span>
          </Fact>
        )}
        {approval.kind === 'extend' && status === 'pending' && approval.expiresAt && (
          <Fact label="Without a yes">
            <span>
              It is torn down <Countdown to={approval.expiresAt} />
            </span>
          </Fact>
        )}
        <Fact label="Lease">{leaseOf(approval)}</Fact>
        <Fact label="Estimated cost">{costOf(approval)}</Fact>
      </Facts>
    </Panel>
  );
}
