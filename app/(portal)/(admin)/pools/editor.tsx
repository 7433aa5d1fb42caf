import { BlueprintPicker } from '@/components/pools/blueprint-picker';
import { PoolForm } from '@/components/pools/pool-form';
import { PageHeader } from '@/components/ui/page-header';
import { allPages } from '@/lib/client/api';
import { adminPageContext, orNotFound } from '@/lib/server/http/page';
import { getBlueprint } from '@/lib/server/services/blueprints/get';
import { listBlueprints } from '@/lib/server/services/blueprints/list';
import { getLaunchForms } from '@/lib/server/services/choices/forms';
import { getPool } from '@/lib/server/services/pools/get';
import { listPools } from '@/lib/server/services/pools/view';
import { listTargets } from '@/lib/server/services/targets/list';

export async function PoolEditor({ name, slug }: { name?: string; slug?: string }) {
  const context = await adminPageContext();
  const [pool, pools, blueprints, targets] = await Promise.all([
    name === undefined ? undefined : orNotFound(getPool(context, name)),
    listPools(context),
    allPages((cursor) => listBlueprints(context, { cursor })),
    allPages((cursor) => listTargets(context, { cursor })),
  ]);
  const chosen = pool?.blueprint ?? slug;
  const blueprint = chosen ? await orNotFound(getBlueprint(context, chosen, {})) : undefined;
  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title={pool ? `Edit ${pool.name}` : 'Add a pool'}
        back={
          pool
            ? { href: `/pools/${pool.name}`, label: pool.name }
            : { href: '/pools', label: 'Pools' }
        }
      >
        A launch takes a member if its target and all its inputs are the pool’s.
      </PageHeader>
      {!pool && (
        <BlueprintPicker slugs={blueprints.map((each) => each.slug)} chosen={blueprint?.slug} />
      )}
      {blueprint && (
        <PoolForm
          key={chosen}
          {...{ pool, targets }}
          others={pools.items.filter((each) => each.name !== pool?.name)}
          chosen={{
            slug: blueprint.slug,
            version: blueprint.version,
            forms: await getLaunchForms(context, blueprint),
          }}
        />
      )}
    </div>
  );
}
