import type { ReactNode } from 'react';
import { SimulatedBadge } from '@/components/ui/badge';
import { PageHeader } from '@/components/ui/page-header';
import { TabLinks } from '@/components/ui/tab-links';
import type { Target } from '@/lib/contracts/targets';
import { counted } from '@/lib/domain/words';

const BACK = { href: '/targets', label: 'Targets' };

export function NewTargetHeader({ tab }: { tab: 'credentials' | 'roles' }) {
  return (
    <>
      <PageHeader title="Connect an AWS account" back={BACK}>
        One account and one region make a target.
      </PageHeader>
      <TabLinks
        label="Ways to connect"
        tabs={[
          { label: 'With your credentials', href: '/targets/new', current: tab === 'credentials' },
          { label: 'With least privilege', href: '/targets/new/roles', current: tab === 'roles' },
        ]}
      />
    </>
  );
}

const TARGET_TABS = { edit: 'Settings', connection: 'Connection test', roles: 'Roles' };

interface TargetHeaderProps {
  target: Target;
  tab: keyof typeof TARGET_TABS;
  actions?: ReactNode;
}

export function TargetHeader({ target, tab, actions }: TargetHeaderProps) {
  const { name, simulated, accountId, environmentCount } = target;
  return (
    <>
      <PageHeader
        title={name}
        back={BACK}
        badges={simulated && <SimulatedBadge />}
        actions={actions}
      >
        Pinned to account {accountId} · {counted(environmentCount, 'environment')}
      </PageHeader>
      <TabLinks
        label="Sections"
        tabs={Object.entries(TARGET_TABS).map(([page, label]) => ({
          label,
          href: `/targets/${name}/${page}`,
          current: page === tab,
        }))}
      />
    </>
  );
}
