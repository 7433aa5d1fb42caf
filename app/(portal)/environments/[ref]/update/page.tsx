import type { Metadata } from 'next';
import { notFound, redirect } from 'next/navigation';
import { queryOf, type PageProps } from '@/app/search-params';
import { VersionLink } from '@/components/environment/version';
import { SimulatedBadge } from '@/components/ui/badge';
import { PageHeader } from '@/components/ui/page-header';
import { UpdateView } from '@/components/update/update-view';
import { canManage } from '@/lib/client/access';
import { allPages } from '@/lib/client/api';
import { blueprintQuerySchema } from '@/lib/contracts/blueprints';
import { canUpdate } from '@/lib/domain/lifecycle/status';
import { canCurate } from '@/lib/domain/roles';
import { orNotFound, pageContext } from '@/lib/server/http/page';
import { refusePage } from '@/lib/server/http/page-refusals';
import { listBlueprints } from '@/lib/server/services/blueprints/list';
import { listVersions } from '@/lib/server/services/blueprints/list-versions';
import { ownerOf } from '@/lib/server/services/environments/blueprint-values';
import { getEnvironment } from '@/lib/server/services/environments/get';
import { getTarget } from '@/lib/server/services/targets/get';
import { getUpdateForm } from '@/lib/server/services/updates/form';

export const metadata: Metadata = { title: 'Update' };

const OFFERED_VERSIONS = 100;

export default async function UpdatePage(props: PageProps<{ ref: string }>) {
  const context = await pageContext();
  const [{ ref }, query] = await Promise.all([props.params, queryOf(props)]);
  const environment = await orNotFound(getEnvironment(context, ref));
  const { id, name, adopted, simulated } = environment;
  if (!canManage(environment)) await refusePage(context);
  if (!canUpdate(environment)) redirect(`/environments/${id}`);

  const asked = blueprintQuerySchema.safeParse(query).data ?? notFound();
  const { slug, version, form, hiddenInputs, currentVersion } = await orNotFound(
    getUpdateForm(context, id, {
      blueprint: adopted ? query.blueprint : undefined,
      version: asked.version,
    }),
  );
  // Only curators can list the versions of a blueprint that has no published one.
  const hasVersions =
    !(adopted && slug === environment.blueprint.slug) &&
    (adopted || environment.blueprint.visible) &&
    (currentVersion !== null || canCurate(context.actor.role));
  const [target, owner, versions, blueprints] = await Promise.all([
    getTarget(context, environment.target),
    ownerOf(context.db, environment.owner.id),
    hasVersions ? listVersions(context, slug, { limit: OFFERED_VERSIONS }) : undefined,
    adopted ? allPages((cursor) => listBlueprints(context, { cursor })) : [],
  ]);

  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title={`Update ${name}`}
        back={{ href: `/environments/${id}`, label: name }}
        badges={simulated && <SimulatedBadge />}
      >
        <VersionLink environment={environment} /> on {target.name}
      </PageHeader>
      <UpdateView
        key={id}
        {...{ environment, target, owner }}
        blueprint={{ slug, version, form, hiddenInputs }}
        versions={versions?.items ?? []}
        blueprints={blueprints.map(({ slug, name }) => ({ slug, name }))}
      />
    </div>
  );
}
