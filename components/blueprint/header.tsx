import { FlaskConical, PencilLine, Rocket, FileCode } from 'lucide-react';
import { Emblem } from '@/components/catalog/emblem';
import { StatusBadge } from '@/components/catalog/status-badge';
import { LimitDialog } from '@/components/teams/limit-dialog';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { TabLinks } from '@/components/ui/tab-links';
import type { Blueprint } from '@/lib/contracts/blueprints';
import { canCurate, type Role } from '@/lib/domain/roles';
import { Notices } from './notices';
import { StatusDialog } from './status-dialog';

interface HeaderProps {
  blueprint: Blueprint;
  role: Role;
  /** Whether the reader can launch anywhere. */
  launches: boolean;
  tab: 'Overview' | 'Versions' | 'Rehearsals' | 'Insights';
}

export function BlueprintHeader({ blueprint, role, launches, tab }: HeaderProps) {
  const { slug, name, description, status, source, published, version } = blueprint;
  const page = `/blueprints/${slug}`;
  const pinned = version === blueprint.currentVersion ? '' : `?version=${version}`;
  const tabs = {
    Overview: page,
    Versions: `${page}/versions`,
    ...(canCurate(role) && { Rehearsals: `${page}/rehearsals` }),
    ...(role === 'admin' && { Insights: `${page}/insights` }),
  };

  return (
    <>
      <PageHeader
        title={name}
        back={{ href: '/', label: 'Catalog' }}
        emblem={<Emblem icon={blueprint.icon} resourceTypes={blueprint.resourceTypes} />}
        badges={<StatusBadge status={status} />}
        actions={
          <>
            {canCurate(role) && (
              <LimitDialog kind="blueprint" name={slug} teams={blueprint.teams} />
            )}
            {canCurate(role) && <StatusDialog blueprint={blueprint} />}
            {canCurate(role) && (
              <ButtonLink
                href={`${page}/edit${pinned}`}
                icon={source ? <FileCode /> : <PencilLine />}
              >
                {source ? 'View files' : 'Edit'}
              </ButtonLink>
            )}
            {launches && status !== 'archived' && (
              <ButtonLink
                variant="primary"
                href={`${page}/launch${pinned}`}
                icon={published ? <Rocket /> : <FlaskConical />}
              >
                {published ? 'Launch' : 'Test launch'}
              </ButtonLink>
            )}
          </>
        }
      >
        {description}
      </PageHeader>
      <Notices blueprint={blueprint} besideRuns={tab === 'Rehearsals'} />
      <TabLinks
        label="Blueprint"
        tabs={Object.entries(tabs).map(([label, href]) => ({
          label,
          href,
          current: label === tab,
        }))}
      />
    </>
  );
}
