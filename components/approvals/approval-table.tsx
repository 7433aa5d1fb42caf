import { Badge, SimulatedBadge } from '@/components/ui/badge';
import { Link } from '@/components/ui/link';
import { Status } from '@/components/ui/status';
import { Table, Td, Th, WIDE_ONLY } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { approvalTitle, costOf } from '@/lib/client/approvals';
import type { Approval } from '@/lib/contracts/approvals';
import { APPROVAL_LOOKS } from './looks';

export function ApprovalTable({ approvals }: { approvals: Approval[] }) {
  const head = (
    <>
      <Th>Request</Th>
      <Th>Status</Th>
      <Th className={WIDE_ONLY}>By</Th>
      <Th className={WIDE_ONLY}>Estimated cost</Th>
      <Th className={`text-right ${WIDE_ONLY}`}>Asked</Th>
    </>
  );
  return (
    <div className="overflow-hidden card">
      <Table label="Requests" head={head}>
        {approvals.map((approval) => (
          <tr key={approval.id} className="relative hover:bg-sunken/60">
            <Td>
              <div className="flex flex-wrap items-center gap-x-2">
                <Link href={`/approvals/${approval.id}`} className="stretched font-medium">
                  {approvalTitle(approval)}
                </Link>
                {approval.canDecide && <Badge>Yours to decide</Badge>}
              </div>
              <p className="mt-0.5 flex flex-wrap items-center gap-x-2 text-dense text-muted">
                {approval.blueprint.slug} v{approval.blueprint.version} on {approval.target}
                {approval.simulated && <SimulatedBadge />}
              </p>
              <p className="text-dense text-muted md:hidden">
                {approval.requestedBy.name} · {costOf(approval)}
              </p>
            </Td>
            <Td>
              <Status look={APPROVAL_LOOKS[approval.status]} />
            </Td>
            <Td className={WIDE_ONLY}>{approval.requestedBy.name}</Td>
            <Td className={`text-dense tabular-nums ${WIDE_ONLY}`}>{costOf(approval)}</Td>
            <Td className={`text-right text-muted ${WIDE_ONLY}`}>
              <Time at={approval.createdAt} />
            </Td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
