import { Stamp } from 'lucide-react';
import { HoldBanner } from '@/components/lease/expiry-banners';
import { Overdue, OVERDUE_QUERY } from '@/components/lease/overdue';
import { Banner } from '@/components/ui/banner';
import { ButtonLink } from '@/components/ui/button';
import { counted } from '@/lib/domain/words';
import { pageContext } from '@/lib/server/http/page';
import { listApprovals } from '@/lib/server/services/approvals/list';
import { listEnvironments } from '@/lib/server/services/environments/list';
import { getExpiry } from '@/lib/server/services/leases/hold';

/** What comes before all else on the pages that people start from. */
export async function Attention() {
  const context = await pageContext();
  const [{ hold }, overdue, pending] = await Promise.all([
    getExpiry(context),
    listEnvironments(context, OVERDUE_QUERY),
    listApprovals(context, { status: 'pending' }),
  ]);
  const [first, ...more] = pending.items.filter(({ canDecide }) => canDecide);
  const review = context.actor.role === 'admin' && (
    <ButtonLink size="small" href="/expiry">
      Review
    </ButtonLink>
  );
  return (
    <div className="mb-6 space-y-4 empty:hidden">
      <HoldBanner hold={hold} actions={review} />
      <Overdue {...overdue} />
      {first && (
        <Banner
          tone="accent"
          icon={Stamp}
          title={`${counted(1 + more.length, 'request')} ${more.length > 0 ? 'wait' : 'waits'} for your yes`}
          actions={
            <ButtonLink
              size="small"
              href={more.length > 0 ? '/approvals' : `/approvals/${first.id}`}
            >
              Review
            </ButtonLink>
          }
        />
      )}
    </div>
  );
}
