import { createHash } from 'node:crypto';
import { allPages, type Api } from '@/lib/client/api';
import type { EnvironmentDetail, PutEnvironment } from '@/lib/contracts/environments';
import type { Principal } from '@/lib/contracts/principals';
import { isLargeTemplate } from '@/lib/domain/blueprint/compile';
import { canonicalText } from '@/lib/domain/blueprint/files';
import { launchFormOf, type LaunchForm } from '@/lib/domain/blueprint/form';
import { MANIFEST_PATH } from '@/lib/domain/blueprint/read-manifest';
import { canRelaunch } from '@/lib/domain/lifecycle/status';
import { MAX_NAME_LENGTH, normalizeName, slugify } from '@/lib/domain/names';
import { canCurate } from '@/lib/domain/roles';
import { readLocalBlueprint } from '../local-blueprint';
import { warn } from '../output/print';
import { harmless, oneLine } from '../output/text';
import { refusal, rethrowLocated } from '../problems';

const DIGEST_LENGTH = 8;

/** What a launch or an update is made from: a blueprint of the catalog, or a local file. */
export interface Source {
  slug: string;
  form: LaunchForm;
  /** The portal will refuse to launch it, whatever the inputs. */
  closed: boolean;
  largeTemplate: boolean;
  /** Makes sure that the portal has it, and gives the version to ask for. */
  save(): Promise<number | undefined>;
}

export interface Subject {
  name: string;
  caller: Principal;
  target: string;
  existing: EnvironmentDetail | undefined;
}

export async function catalogSource(
  api: Api,
  slug: string,
  version: PutEnvironment['version'],
  subject: Subject,
): Promise<Source> {
  const live = runningVersion(subject, normalizeName(slug));
  const number = version === 'current' ? undefined : (version ?? live);
  const query = { version: number, target: subject.target };
  const blueprint = await api.getBlueprint({ params: { slug }, query });
  const { status, statusNote } = blueprint;
  if (status === 'deprecated' && live === undefined) {
    warn(oneLine(harmless(`warning: ${blueprint.slug} is deprecated. ${statusNote ?? ''}`)).trim());
  }
  return {
    slug: blueprint.slug,
    form: blueprint,
    closed: status === 'archived' && live === undefined,
    largeTemplate: blueprint.largeTemplate,
    save: async () => number,
  };
}

export async function fileSource(api: Api, path: string, subject: Subject): Promise<Source> {
  const { name, caller, existing } = subject;
  if (!canCurate(caller.role)) {
    throw refusal(
      'forbidden',
      'Only curators and admins can launch a local template. Pick a blueprint from "stacklease blueprint list".',
    );
  }
  const { files: own, contents, pathOf } = await readLocalBlueprint(path);
  const files = contents.manifestFile
    ? own
    : { ...own, [MANIFEST_PATH]: `name: ${name} (from a file)\n` };
  const slug = keptSlug(subject) ?? privateSlug(existing?.owner.id ?? caller.id, name);

  /** Files that were saved before keep their number, so the same file is the same request. */
  async function save() {
    const running = runningVersion(subject, slug);
    if (running !== undefined) {
      const hash = sha256(canonicalText(files));
      if (hash === existing?.blueprint.hash) return running;
      const versions = await allPages((cursor) =>
        api.listVersions({ params: { slug }, query: { cursor } }),
      );
      const known = versions.find((each) => each.hash === hash);
      if (known) return known.number;
    }
    const saved = await api
      .putBlueprint({ params: { slug }, body: { files, publish: false } })
      .catch(rethrowLocated(pathOf));
    return saved.version;
  }

  let saving: Promise<number> | undefined;
  return {
    slug,
    form: launchFormOf(contents, subject.target),
    closed: false,
    largeTemplate: isLargeTemplate(contents),
    save: () => (saving ??= save()),
  };
}

/** A live environment stays on its version unless it is told to move. */
function runningVersion({ existing }: Subject, slug: string): number | undefined {
  const isLive = existing?.blueprint.slug === slug && !canRelaunch(existing);
  return isLive ? existing.blueprint.version : undefined;
}

/**
 * Belongs to one owner's environment of one name, so it meets nobody else's blueprint, and a
 * mended file becomes the next version of the same one.
 */
function privateSlug(ownerId: string, name: string): string {
  const digest = sha256(`${ownerId}/${name}`).slice(0, DIGEST_LENGTH);
  return `${slugify(name, MAX_NAME_LENGTH - DIGEST_LENGTH - 1)}-${digest}`;
}

/** A hand-over changes the owner, and perhaps the name, that the slug was made of. */
function keptSlug({ existing }: Subject): string | undefined {
  if (!existing || existing.adopted) return undefined;
  const { slug, currentVersion } = existing.blueprint;
  const isPrivate =
    currentVersion === null && new RegExp(`-[0-9a-f]{${DIGEST_LENGTH}}$`).test(slug);
  return isPrivate ? slug : undefined;
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
