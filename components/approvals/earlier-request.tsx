import { Link } from '@/components/ui/link';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import { DifferenceRow, DifferenceRows, ValueChange } from '@/components/update/value-change';
import type { ApprovalDetail } from '@/lib/contracts/approval-detail';

export function EarlierRequest({ earlier }: Pick<ApprovalDetail, 'earlier'>) {
  if (!earlier) return null;
  const { id, status, comment, createdAt, differences } = earlier;
  const aside = (
    <>
      Asked <Time at={createdAt} /> ·{' '}
      <Link href={`/approvals/${id}`} className="link">
        Open it
      </Link>
    </>
  );
  return (
    <Panel title="Changed since the earlier request" aside={aside}>
      <div className="space-y-2 px-4 py-3 text-dense wrap-anywhere">
        {status === 'rejected' && <p>That one was rejected{comment ? `: ${comment}` : '.'}</p>}
        {differences.length === 0 ? (
          <p className="text-muted">Nothing that is shown here. A secret or a lookup may differ.</p>
        ) : (
          <DifferenceRows>
            {differences.map(({ label, before, after }, index) => (
              <DifferenceRow key={index} name={<span className="font-medium">{label}</span>}>
                <ValueChange {...{ before, after }} />
              </DifferenceRow>
            ))}
          </DifferenceRows>
        )}
      </div>
    </Panel>
  );
}
