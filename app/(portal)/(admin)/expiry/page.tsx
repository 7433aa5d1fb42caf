import type { Metadata } from 'next';
import { Comparison } from '@/components/lease/comparison';
import { HoldBanner, NeedsPortalBanner } from '@/components/lease/expiry-banners';
import { CompareNow, ToggleExpiry } from '@/components/lease/expiry-controls';
import { Overdue, OVERDUE_QUERY } from '@/components/lease/overdue';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { adminPageContext } from '@/lib/server/http/page';
import { listEnvironments } from '@/lib/server/services/environments/list';
import { getExpiry } from '@/lib/server/services/leases/hold';
import { getReconciliation } from '@/lib/server/services/reconciling/get';

export const metadata: Metadata = { title: 'Expiry' };

export default async function ExpiryPage() {
  const context = await adminPageContext();
  const [{ hold, embedded }, overdue, comparison] = await Promise.all([
    getExpiry(context),
    listEnvironments(context, OVERDUE_QUERY),
    getReconciliation(context),
  ]);
  const mustCompare = hold?.needsComparison ?? false;
  return (
    <>
      <PageHeader
        title="Expiry"
        actions={
          <>
            <CompareNow isNeeded={mustCompare} />
            {(!mustCompare || comparison.targets.some(({ error }) => error)) && (
              <ToggleExpiry isHeld={hold !== null} force={mustCompare} />
            )}
          </>
        }
      >
        {mustCompare
          ? 'Compare the database with AWS, look at what that finds, and then resume expiry.'
          : `Expiry is ${hold ? 'on hold' : 'running'}. The portal deletes no stack that it does not know.`}
      </PageHeader>
      <div className="space-y-4">
        <HoldBanner
          hold={hold}
          actions={
            overdue.items.length > 0 && (
              <ButtonLink size="small" href="/clean-up?overdue=true&action=extend">
                Extend what is overdue
              </ButtonLink>
            )
          }
        />
        {embedded && comparison.targets.some(({ simulated }) => !simulated) && (
          <NeedsPortalBanner />
        )}
        <Overdue {...overdue} />
        <Comparison {...comparison} />
      </div>
    </>
  );
}
