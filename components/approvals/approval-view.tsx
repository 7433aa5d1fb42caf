'use client';

import { useQuery } from '@tanstack/react-query';
import { api } from '@/components/api/client';
import { EstimateTable } from '@/components/cost/estimate-table';
import { Inputs } from '@/components/environment/details';
import { SimulatedBadge } from '@/components/ui/badge';
import { Banner } from '@/components/ui/banner';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { Panel } from '@/components/ui/panel';
import { Status } from '@/components/ui/status';
import { Countdown, Time } from '@/components/ui/time';
import { approvalTitle, outcomeOf } from '@/lib/client/approvals';
import type { ApprovalDetail } from '@/lib/contracts/approval-detail';
import { Decide, Withdraw } from './actions';
import { EarlierRequest } from './earlier-request';
import { APPROVAL_LOOKS } from './looks';
import { Needs } from './needs';
import { WhatIsAsked } from './what-is-asked';
import { Changes, Files, Resources } from './what-runs';

const POLL_MS = { preparing: 1000, pending: 10_000 };

export function ApprovalView({ rendered }: { rendered: ApprovalDetail }) {
  const { data: approval, refetch } = useQuery({
    queryKey: ['approval', rendered.id],
    queryFn: ({ signal }) => api.getApproval({ params: { id: rendered.id }, signal }),
    initialData: rendered,
    gcTime: 0,
    refetchInterval: ({ state: { data } }) =>
      data?.status === 'pending' &&
      POLL_MS[data.preview?.status === 'preparing' ? 'preparing' : 'pending'],
  });
  const { status, environment, requestedBy, preview, estimate } = approval;
  const look = APPROVAL_LOOKS[status];
  const acting = { approval, onDone: () => void refetch() };
  return (
    <>
      <PageHeader
        title={approvalTitle(approval)}
        back={{ href: '/approvals', label: 'Approvals' }}
        badges={
          <>
            <span role="status" aria-label="Status" className="flex">
              <Status look={look} pill />
            </span>
            {approval.simulated && <SimulatedBadge />}
          </>
        }
        actions={
          <>
            {approval.seesEnvironment && (
              <ButtonLink href={`/environments/${environment.id}`}>Open the environment</ButtonLink>
            )}
            {approval.canWithdraw && !approval.canDecide && <Withdraw {...acting} />}
          </>
        }
      >
        Asked by {requestedBy.name} <Time at={approval.createdAt} />
        {status === 'pending' && approval.kind !== 'extend' && (
          <>
            {' '}
            · lapses <Countdown to={approval.lapsesAt} />
          </>
        )}
      </PageHeader>
      <div className="space-y-4">
        {status !== 'pending' && (
          <Banner
            tone={look.tone}
            icon={look.icon}
            title={outcomeOf(approval)}
            actions={
              approval.replacedBy && (
                <ButtonLink
                  size="small"
                  variant="primary"
                  href={`/approvals/${approval.replacedBy}`}
                >
                  Open the new request
                </ButtonLink>
              )
            }
          />
        )}
        <EarlierRequest earlier={approval.earlier} />
        <div className="grid items-start gap-4 *:min-w-0 lg:grid-cols-2">
          <Panel title="Why it needs a yes">
            <div className="px-4 py-3">
              <Needs needs={approval.needs} />
            </div>
          </Panel>
          <WhatIsAsked approval={approval} />
        </div>
        {preview && <Changes preview={preview} mayReplace={approval.mayReplace} />}
        {preview && <h2 className="pt-2 text-lg font-semibold tracking-tight">After the update</h2>}
        <div className="grid items-start gap-4 lg:grid-cols-2">
          <div className="min-w-0 space-y-4">
            <Inputs parameters={approval.inputs} />
            <Resources resources={approval.resources} />
          </div>
          <div className="min-w-0">
            <Panel title="Estimated cost by resource">
              <EstimateTable
                estimate={estimate}
                leaseSeconds={preview ? null : approval.leaseSeconds}
              />
            </Panel>
          </div>
        </div>
        <Files files={approval.files} />
        {approval.canDecide && <Decide {...acting} />}
      </div>
    </>
  );
}
