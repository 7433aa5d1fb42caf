import { BookOpen } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { withQuery } from '@/components/ui/url';
import type { BlueprintDetail } from '@/lib/contracts/blueprints';
import type { Environment } from '@/lib/contracts/environments';
import { isWaiting } from '@/lib/domain/lifecycle/status';

interface LaunchHeaderProps {
  blueprint: BlueprintDetail;
  relaunch: Environment | undefined;
}

export function LaunchHeader({ blueprint, relaunch }: LaunchHeaderProps) {
  const { slug, name, description, version, currentVersion } = blueprint;
  const about = withQuery(`/blueprints/${slug}`, {
    version: version === currentVersion ? undefined : `${version}`,
  });
  const waits = relaunch && isWaiting(relaunch.status);
  const outdated = relaunch && !waits && relaunch.blueprint.version !== version;
  return (
    <PageHeader
      title={relaunch ? `${waits ? 'Change' : 'Relaunch'} ${relaunch.name}` : name}
      back={
        relaunch
          ? { href: `/environments/${relaunch.id}`, label: relaunch.name }
          : { href: '/', label: 'Catalog' }
      }
      badges={<Badge>Version {version}</Badge>}
      actions={
        <ButtonLink href={about} size="small" icon={<BookOpen />}>
          About this blueprint
        </ButtonLink>
      }
    >
      {!relaunch && description}
      {waits && 'What you ask for here takes the place of what is waiting.'}
      {relaunch &&
        !waits &&
        'The inputs of the failed launch are filled in, and its events are kept.'}
      {outdated && ` The blueprint has changed since version ${relaunch.blueprint.version} failed.`}
    </PageHeader>
  );
}
