import { Plus } from 'lucide-react';
import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import { Catalog } from '@/components/catalog/catalog';
import { DraftList } from '@/components/catalog/draft-list';
import { FirstSteps } from '@/components/catalog/first-steps';
import { FIRST_STEPS_COOKIE } from '@/components/catalog/first-steps-cookie';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { allPages } from '@/lib/client/api';
import { canCurate, canLaunch } from '@/lib/domain/roles';
import { pageContext } from '@/lib/server/http/page';
import { listBlueprints } from '@/lib/server/services/blueprints/list';
import { listDrafts } from '@/lib/server/services/drafts/list';
import { getFirstSteps } from '@/lib/server/services/environments/first-steps';
import { listPools } from '@/lib/server/services/pools/view';
import { listTargets } from '@/lib/server/services/targets/list';
import { Attention } from './attention';

export const metadata: Metadata = { title: 'Catalog' };

/** The starter whose timeline has the most to show. */
const SAMPLE = 'web-server';

export default async function CatalogPage() {
  const context = await pageContext();
  const { role } = context.actor;
  const isCurator = canCurate(role);
  const [blueprints, archived, drafts, targets, firstSteps] = await Promise.all([
    allPages((cursor) => listBlueprints(context, { cursor })),
    isCurator ? allPages((cursor) => listBlueprints(context, { cursor, status: 'archived' })) : [],
    isCurator ? allPages((cursor) => listDrafts(context, { cursor })) : [],
    allPages((cursor) => listTargets(context, { cursor })),
    (await cookies()).has(FIRST_STEPS_COOKIE) ? undefined : getFirstSteps(context),
  ]);
  const launchable = blueprints.filter(({ status }) => status === 'published');
  const sample = launchable.find(({ slug }) => slug === SAMPLE) ?? launchable[0];

  return (
    <>
      <Attention />
      <PageHeader
        title="Catalog"
        actions={
          isCurator && (
            <ButtonLink href="/add-blueprint" icon={<Plus />}>
              Add a blueprint
            </ButtonLink>
          )
        }
      >
        {canLaunch(role)
          ? 'Pick a blueprint to launch an environment of your own.'
          : 'What others can launch. As a viewer, you can look at it.'}
      </PageHeader>
      {canLaunch(role) && targets.length > 0 && sample && firstSteps && (
        <FirstSteps
          slug={sample.slug}
          {...firstSteps}
          connected={role === 'admin' ? targets.some(({ simulated }) => !simulated) : undefined}
        />
      )}
      <Catalog
        blueprints={[...blueprints, ...archived]}
        pools={(await listPools(context)).items}
        role={role}
        launches={canLaunch(role) && targets.length > 0}
      />
      <DraftList drafts={drafts} />
    </>
  );
}
