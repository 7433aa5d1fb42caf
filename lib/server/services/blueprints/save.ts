import {
  canonicalText,
  type BlueprintContents,
  type BlueprintFiles,
} from '@/lib/domain/blueprint/files';
import { summarize } from '@/lib/domain/blueprint/summary';
import { isBlocking, type Finding } from '@/lib/domain/finding';
import { invalidInput, Refusal } from '@/lib/server/core/errors';
import { newId, sha256 } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import type { Context, Runtime } from '../context';
import { endHold, publishOrHold } from '../rehearsals/gate';
import { rememberContents } from './contents';
import { lockBlueprint } from './lock';
import {
  candidateVersions,
  requireVersion,
  withoutFiles,
  type Candidates,
  type Version,
} from './versions';

type Acting = Pick<Context, 'actor'>;

/** Files that may become a version. */
export interface Accepted {
  files: BlueprintFiles;
  hash: string;
  contents: BlueprintContents;
  findings: Finding[];
}

export interface Release {
  publish: boolean;
  note?: string;
  /** The git source that it comes from. */
  origin?: { sourceId: string; commit: string };
}

export function hashOf(files: BlueprintFiles): string {
  return sha256(canonicalText(files));
}

/** Validates, which can take seconds. Throws the findings if any of them is an error. */
export async function acceptFiles(
  { validator }: Pick<Runtime, 'validator'>,
  files: BlueprintFiles,
): Promise<Accepted> {
  const { findings } = await validator.validate({ files });
  if (findings.some(isBlocking)) throw invalidInput(findings);
  const reading = await validator.read(files);
  if (!reading.contents) throw invalidInput(reading.findings);
  const hash = hashOf(files);
  rememberContents(hash, reading.contents);
  return { files, hash, contents: reading.contents, findings };
}

/** Git is the single source of truth for a blueprint that is synced from it. */
export function refuseIfSynced({ slug, source }: Pick<Version, 'slug' | 'source'>): void {
  if (source === null) return;
  throw new Refusal(
    'conflict',
    `${slug} is synced from the git source ${source}. Change it in git, or remove the source.`,
  );
}

/** Stores the files as the next version, unless the current, the held or the newest one has the same. */
export async function saveVersion(
  tx: Tx,
  context: Acting,
  slug: string,
  accepted: Accepted,
  release: Release,
): Promise<{ created: boolean; changed: boolean; saved: Version }> {
  await lockBlueprint(tx, slug);
  const sourceId = release.origin?.sourceId ?? null;
  const blueprint = await tx.blueprint.upsert({
    where: { slug },
    create: { id: newId('bp'), slug, sourceId },
    update: {},
    include: { ...candidateVersions(context), heldVersion: withoutFiles },
  });
  if (blueprint.adopted)
    throw new Refusal(
      'conflict',
      `${slug} holds the template of an adopted stack, so choose another name.`,
    );
  if (blueprint.sourceId !== sourceId)
    refuseIfSynced({ slug, source: blueprint.source?.name ?? null });

  const [latest] = blueprint.versions;
  const known = [blueprint.currentVersion, blueprint.heldVersion, latest].find(
    (each) => each?.hash === accepted.hash,
  );
  const version = known ?? (await addVersion(tx, context, blueprint, accepted, release));
  const isLive = version.id === blueprint.currentVersionId;
  if (release.publish && isLive) await endHold(tx, context, { ...version, slug });
  // The same files again do not repeat a rehearsal that has failed.
  const publishing = release.publish && !isLive && version.id !== blueprint.heldVersionId;
  if (publishing) {
    // A version that was made for a test launch gets its note when it is published.
    if (release.note && !version.publishedAt) {
      await tx.blueprintVersion.updateMany({
        where: { id: version.id },
        data: { note: release.note },
      });
    }
    await publishOrHold(tx, context, { ...version, slug });
  }
  return {
    created: !latest,
    changed: !known || publishing,
    saved: await requireVersion(tx, context, slug, version.number),
  };
}

export async function addVersion(
  tx: Tx,
  { actor }: Acting,
  { id, slug, versions: [latest] }: Pick<Candidates, 'id' | 'slug' | 'versions'>,
  { files, hash, contents, findings }: Accepted,
  { note, origin }: Release,
) {
  const version = await tx.blueprintVersion.create({
    data: {
      id: newId('ver'),
      blueprintId: id,
      number: (latest?.number ?? 0) + 1,
      authorId: actor.id,
      hash,
      files,
      findings: findings.map((finding) => ({ ...finding })),
      note: note || null,
      commit: origin?.commit,
      ...summarize(slug, contents),
    },
    omit: { files: true },
  });
  const waived = findings.flatMap(({ code, path, waived }) =>
    waived ? [{ code, path, reason: waived }] : [],
  );
  await recordAudit(
    tx,
    actor,
    'blueprint.save',
    { id, name: slug },
    {
      version: version.number,
      hash,
      before: latest ? { newestVersion: latest.number } : null,
      after: { newestVersion: version.number },
      ...(origin && { commit: origin.commit }),
      ...(waived.length > 0 && { waived }),
    },
  );
  return version;
}
