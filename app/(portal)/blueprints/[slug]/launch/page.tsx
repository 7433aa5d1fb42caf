import type { Metadata } from 'next';
import { notFound, redirect } from 'next/navigation';
import { queryOf, type PageProps } from '@/app/search-params';
import { CauseBanner } from '@/components/environment/cause-banner';
import { LaunchForm } from '@/components/launch/launch-form';
import { LaunchHeader } from '@/components/launch/launch-header';
import { LaunchNotices } from '@/components/launch/launch-notices';
import { withQuery } from '@/components/ui/url';
import { canManage } from '@/lib/client/access';
import { allPages } from '@/lib/client/api';
import { countSchema } from '@/lib/contracts/common';
import type { Environment } from '@/lib/contracts/environments';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { canRelaunch } from '@/lib/domain/lifecycle/status';
import { canCurate } from '@/lib/domain/roles';
import { MASK } from '@/lib/domain/secrets';
import { orNotFound, pageContextFor } from '@/lib/server/http/page';
import { getBlueprint } from '@/lib/server/services/blueprints/get';
import { getLaunchForms } from '@/lib/server/services/choices/forms';
import type { Context } from '@/lib/server/services/context';
import { getEnvironment } from '@/lib/server/services/environments/get';
import { listPools } from '@/lib/server/services/pools/view';
import { getTarget } from '@/lib/server/services/targets/get';
import { listTargets } from '@/lib/server/services/targets/list';

export const metadata: Metadata = { title: 'Launch' };

export default async function LaunchPage(props: PageProps<{ slug: string }>) {
  const context = await pageContextFor('developer');
  const [params, query] = await Promise.all([props.params, queryOf(props)]);
  const [targets, relaunch] = await Promise.all([
    allPages((cursor) => listTargets(context, { cursor })),
    query.relaunch ? orNotFound(getEnvironment(context, query.relaunch)) : undefined,
  ]);
  if (relaunch && !canManage(relaunch)) notFound();
  if (relaunch && (!canRelaunch(relaunch) || relaunch.blueprint.slug !== params.slug)) {
    redirect(`/environments/${relaunch.id}`);
  }
  const blueprint = await orNotFound(
    versionToLaunch(context, params.slug, query.version, relaunch),
  );
  const { slug, version, currentVersion, suggestedName, presets } = blueprint;
  const { largeTemplate, awsOnlyTransforms } = blueprint;
  if (blueprint.status === 'archived') redirect(`/blueprints/${slug}`);

  const forms = await getLaunchForms(context, blueprint, relaunch?.id);
  const offered = relaunch ? [await orNotFound(getTarget(context, relaunch.target))] : targets;
  const named = (wanted?: string) => offered.find(({ name }) => name === wanted);
  const initialTarget = named(query.target) ?? named(LOCAL_TARGET) ?? offered[0] ?? notFound();
  const model = query.like ? await orNotFound(getEnvironment(context, query.like)) : undefined;
  const inTheOpen = Object.entries(model?.inputs ?? {}).filter(([, value]) => value !== MASK);
  const preset = presets.find(({ name }) => name === query.preset)?.name;

  return (
    <>
      <LaunchHeader blueprint={blueprint} relaunch={relaunch} />
      <LaunchForm
        key={[relaunch?.id, version, preset].join()}
        blueprint={{
          slug,
          version,
          suggestedName: model?.name ?? suggestedName,
          largeTemplate,
          awsOnlyTransforms,
        }}
        forms={forms}
        pools={(await listPools(context)).items.filter((pool) => pool.blueprint === slug)}
        targets={offered}
        initialTarget={initialTarget}
        initialPreset={preset}
        initialInputs={Object.fromEntries(inTheOpen)}
        relaunch={relaunch}
        embedded={context.embedded}
        isAdmin={context.actor.role === 'admin'}
        summary={{ resourceTypes: blueprint.resourceTypes, capabilities: blueprint.capabilities }}
      >
        <LaunchNotices
          blueprint={blueprint}
          currentHref={withQuery(`/blueprints/${slug}/launch`, {
            ...query,
            version: `${currentVersion}`,
          })}
          missingPreset={preset ? undefined : query.preset}
        />
        {relaunch?.job.cause && <CauseBanner cause={relaunch.job.cause} kind="launch" />}
      </LaunchForm>
    </>
  );
}

/** The one asked for, or the current one. A failed test launch stays on its unpublished version. */
async function versionToLaunch(
  context: Context,
  slug: string,
  asked: string | undefined,
  relaunch: Environment | undefined,
) {
  const version = asked === undefined ? asked : (countSchema.safeParse(asked).data ?? notFound());
  const blueprint = await getBlueprint(context, slug, { version });
  const failed = relaunch?.blueprint.version ?? 0;
  if (asked || failed <= blueprint.version || !canCurate(context.actor.role)) return blueprint;
  const tested = await getBlueprint(context, slug, { version: failed });
  return tested.published ? blueprint : tested;
}
