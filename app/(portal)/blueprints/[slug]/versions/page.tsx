import type { Metadata } from 'next';
import { z } from 'zod';
import { queryOf, type PageProps } from '@/app/search-params';
import { Comparison } from '@/components/blueprint/comparison';
import { BlueprintHeader } from '@/components/blueprint/header';
import { VersionList } from '@/components/blueprint/version-list';
import { Pager } from '@/components/ui/pager';
import { countSchema } from '@/lib/contracts/common';
import { canCurate } from '@/lib/domain/roles';
import { orNotFound, pageContext } from '@/lib/server/http/page';
import { diffVersions } from '@/lib/server/services/blueprints/diff-versions';
import { getBlueprint } from '@/lib/server/services/blueprints/get';
import { listVersions } from '@/lib/server/services/blueprints/list-versions';
import { findRehearsalSettings } from '@/lib/server/services/rehearsals/get-settings';
import { canLaunchAnywhere } from '@/lib/server/services/targets/can-launch';

type Props = PageProps<{ slug: string }>;

const PAGE_SIZE = 50;
const querySchema = z
  .object({ from: countSchema, to: countSchema, cursor: z.string().regex(/^\d{1,9}$/) })
  .partial()
  .catch({});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: `Versions of ${(await params).slug}` };
}

export default async function VersionsPage(props: Props) {
  const context = await pageContext();
  const { role } = context.actor;
  const { slug } = await props.params;
  const { from, to, cursor } = querySchema.parse(await queryOf(props));
  const blueprint = await orNotFound(getBlueprint(context, slug));
  const [{ items, nextCursor }, diff, launches, rehearsing] = await Promise.all([
    listVersions(context, slug, { cursor, limit: PAGE_SIZE }),
    canCurate(role) && from && to
      ? orNotFound(diffVersions(context, slug, { from, to }))
      : undefined,
    canLaunchAnywhere(context),
    canCurate(role) ? findRehearsalSettings(context, slug) : undefined,
  ]);

  return (
    <>
      <BlueprintHeader {...{ blueprint, role, launches }} tab="Versions" />
      {diff && <Comparison slug={slug} diff={diff} newest={items[0]?.number ?? diff.to} />}
      <VersionList {...{ blueprint, rehearsing }} versions={items} isCurator={canCurate(role)} />
      <Pager path={`/blueprints/${slug}/versions`} query={{ cursor }} nextCursor={nextCursor} />
    </>
  );
}
