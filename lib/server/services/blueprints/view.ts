import type { Blueprint, BlueprintDetail, BlueprintVersion } from '@/lib/contracts/blueprints';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { capabilitiesOf } from '@/lib/domain/blueprint/capabilities';
import { isLargeTemplate } from '@/lib/domain/blueprint/compile';
import { previewOf } from '@/lib/domain/blueprint/preview';
import { outlineOf } from '@/lib/domain/compose/outline';
import { firstFreeName } from '@/lib/domain/names';
import { awsOnlyTransformsOf } from '@/lib/domain/template/transforms';
import type { Prisma } from '@/lib/generated/prisma/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { isCurator, type Context } from '../context';
import { withRehearsals } from '../rehearsals/summary';
import { contentsOf } from './contents';
import { standingFindings } from './standing-findings';
import type { Version } from './versions';

/** What a launch needs or leaves behind. Other findings quote the files, which only curators read. */
const FOR_DEVELOPERS = /^(delete_|cdk_|custom_macro$)/;

export function blueprintView(version: Version): Blueprint {
  const { slug, name, description, icon, tags, hash } = version;
  const { status, statusNote, source, currentVersion, teams } = version;
  return {
    slug,
    name,
    description,
    icon,
    tags,
    status,
    statusNote,
    source,
    teams,
    currentVersion,
    version: version.number,
    hash,
    published: version.publishedAt !== null,
    resourceTypes: jsonColumn(version, 'resourceTypes'),
    createdAt: version.createdAt.toISOString(),
  };
}

export async function blueprintDetail(
  context: Context,
  version: Version,
  target = LOCAL_TARGET,
): Promise<BlueprintDetail> {
  const contents = await contentsOf(context, version);
  const saved = jsonColumn(version, 'findings');
  const own = await context.db.environment.findMany({
    where: { ownerId: context.actor.id, status: { not: 'deleted' } },
    select: { name: true },
  });
  const view = blueprintView(version);
  const [rehearsed = view] = await withRehearsals(context, [view]);
  return {
    ...previewOf(contents, target),
    ...rehearsed,
    findings: isCurator(context)
      ? [...(await standingFindings(context.db, version, contents)), ...saved]
      : saved.filter(({ code }) => FOR_DEVELOPERS.test(code)),
    outline: outlineOf(contents),
    capabilities: [
      ...new Set(contents.stacks.flatMap(({ file }) => capabilitiesOf(file, contents.templates))),
    ],
    awsOnlyTransforms: [...new Set([...contents.templates.values()].flatMap(awsOnlyTransformsOf))],
    largeTemplate: isLargeTemplate(contents),
    suggestedName: firstFreeName(version.slug, new Set(own.map(({ name }) => name))),
  };
}

export const withAuthor = {
  author: { select: { id: true, name: true } },
} satisfies Prisma.BlueprintVersionInclude;

type Authored = Prisma.BlueprintVersionGetPayload<{
  omit: { files: true; findings: true };
  include: typeof withAuthor;
}>;

export function versionView(version: Authored, currentVersion: number | null): BlueprintVersion {
  const { number, hash, note, author, commit } = version;
  return {
    number,
    hash,
    note,
    author,
    commit,
    current: number === currentVersion,
    createdAt: version.createdAt.toISOString(),
    publishedAt: version.publishedAt?.toISOString() ?? null,
  };
}
