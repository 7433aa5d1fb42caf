import type { BlueprintContents } from '@/lib/domain/blueprint/files';
import { atKey, atValue } from '@/lib/domain/blueprint/manifest-finding';
import type { Finding } from '@/lib/domain/finding';
import { closestName } from '@/lib/domain/spelling';
import { withGuess } from '@/lib/domain/words';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Version } from './versions';

/** What is wrong now, which the files alone could not tell when the version was saved. */
export async function standingFindings(
  db: Tx,
  version: Version,
  contents: BlueprintContents,
): Promise<Finding[]> {
  return [
    ...(await refusedCommit(db, version)),
    ...(await unknownTargets(db, contents)),
    ...(await unknownBlueprints(db, contents)),
  ];
}

async function refusedCommit(db: Tx, { slug, source: name }: Version): Promise<Finding[]> {
  const source = name === null ? null : await db.source.findUnique({ where: { name } });
  const synced = source && jsonColumn(source, 'synced').find((each) => each.slug === slug);
  if (synced?.outcome !== 'refused') return [];
  return [
    {
      severity: 'warning',
      code: 'commit_refused',
      message: `What is in git now was refused, so version ${synced.version} stays live. ${synced.findings[0]?.message}`,
      suggestion: `Mend it in git. The source ${name} lists every error`,
    },
  ];
}

async function unknownTargets(db: Tx, contents: BlueprintContents): Promise<Finding[]> {
  const { manifest, manifestFile } = contents;
  const named = Object.entries(manifest.inputs ?? {}).flatMap(([input, { targets = {} }]) =>
    Object.keys(targets).map((target) => ({ input, target })),
  );
  if (!manifestFile || named.length === 0) return [];
  const known = (await db.target.findMany({ select: { name: true } })).map(({ name }) => name);
  return named
    .filter(({ target }) => !known.includes(target))
    .map(({ input, target }) => {
      const meant = closestName(target, known);
      return atKey(manifestFile, ['inputs', input, 'targets', target], {
        severity: 'warning',
        code: 'target_unknown',
        message: `There is no target called ${target}, so these rules for ${input} never apply.`,
        suggestion: meant ? `Write ${meant}` : 'Connect that target, or remove its rules',
      });
    });
}

export async function unknownBlueprints(
  db: Tx,
  { manifest: { uses }, manifestFile }: BlueprintContents,
): Promise<Finding[]> {
  if (!manifestFile || !uses) return [];
  const published = { currentVersionId: { not: null } };
  const rows = await db.blueprint.findMany({
    select: { slug: true },
    where: {
      OR: [published, { slug: { in: Object.values(uses).map(({ blueprint }) => blueprint) } }],
    },
  });
  const known = rows.map(({ slug }) => slug);
  return Object.entries(uses)
    .filter(([, { blueprint }]) => !known.includes(blueprint))
    .map(([name, { blueprint }]) => {
      const meant = closestName(blueprint, known);
      return atValue(manifestFile, ['uses', name, 'blueprint'], {
        severity: 'warning',
        code: 'blueprint_unknown',
        message: withGuess(`There is no blueprint called ${blueprint} to use.`, meant),
      });
    });
}
