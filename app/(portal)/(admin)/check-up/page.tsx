import type { Metadata } from 'next';
import { LaunchCheckPanel } from '@/components/check-up/launch-check-panel';
import { SetUpReport } from '@/components/check-up/set-up-report';
import { PageHeader } from '@/components/ui/page-header';
import { allPages } from '@/lib/client/api';
import { adminPageContext } from '@/lib/server/http/page';
import { listTargets } from '@/lib/server/services/targets/list';

export const metadata: Metadata = { title: 'Check-up' };

export default async function CheckUpPage() {
  const context = await adminPageContext();
  const targets = await allPages((cursor) => listTargets(context, { cursor }));
  return (
    <>
      <PageHeader title="Check-up">
        Whether the portal is set up to work, and what to do where it is not.
      </PageHeader>
      <div className="space-y-4">
        <SetUpReport />
        <LaunchCheckPanel targets={targets.map(({ name, simulated }) => ({ name, simulated }))} />
      </div>
    </>
  );
}
