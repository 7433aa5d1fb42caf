import { isEnvironmentId, isValidName, normalizeName } from '@/lib/domain/names';
import { approvalsOpenTo, approverOf } from '../approvals/access';
import { isCurator, type Context } from '../context';
import { manageableBy, matchingRef, visibleTo } from '../environments/access';
import { findTarget } from '../targets/rows';
import { blueprintsOpenTo, targetsOpenTo } from '../teams/visibility';

export interface Subject {
  id: string;
  name: string;
  /** Whether it exists, though the caller is told that it does not. */
  hidden?: boolean;
}

type Finder = (context: Context, key: string) => Promise<Subject | null>;

const blueprint: Finder = async (context, slug) => {
  const { db } = context;
  const row = await db.blueprint.findUnique({ where: { slug } });
  if (!row) return null;
  const isOpen = await db.blueprint.count({ where: { slug, ...blueprintsOpenTo(context) } });
  return {
    id: row.id,
    name: slug,
    hidden: !isOpen || !(row.currentVersionId ?? isCurator(context)),
  };
};

const principal: Finder = ({ db }, handle) =>
  db.principal.findFirst({ where: { handle }, select: { id: true, name: true } });

const NAMED = { id: true, name: true } as const;

/** By the first part of a path, how to find what its second part names. */
const FINDERS: Record<string, Finder> = {
  async environments(context, ref) {
    const { environment } = context.db;
    const where = isEnvironmentId(ref) ? { id: ref } : matchingRef(context, ref);
    const row = await environment.findFirst({ where, select: NAMED });
    if (!row) return null;
    const isVisible = await environment.count({ where: { id: row.id, ...visibleTo(context) } });
    return { ...row, hidden: !isVisible };
  },
  async targets(context, name) {
    const row = await findTarget(context.db, name);
    if (!row) return null;
    const where = { id: row.id, ...targetsOpenTo(context) };
    return { id: row.id, name, hidden: !(await context.db.target.count({ where })) };
  },
  async leftovers(context, id) {
    const { receiptLine, environment } = context.db;
    const line = await receiptLine.findUnique({
      where: { id },
      select: { environment: { select: NAMED } },
    });
    if (!line) return null;
    const where = { AND: [{ id: line.environment.id }, manageableBy(context)] };
    return { ...line.environment, hidden: !(await environment.count({ where })) };
  },
  async approvals(context, id) {
    const { db } = context;
    const row = await db.approval.findUnique({
      where: { id },
      select: { environment: { select: NAMED } },
    });
    if (!row) return null;
    const where = { id, ...approvalsOpenTo(context, await approverOf(db, context)) };
    return { ...row.environment, hidden: !(await db.approval.count({ where })) };
  },
  async tokens({ db, actor }, id) {
    const row = await db.apiToken.findUnique({ where: { id } });
    return row && { id, name: row.name, hidden: row.principalId !== actor.id };
  },
  blueprints: blueprint,
  drafts: blueprint,
  people: principal,
  'service-accounts': principal,
  teams: ({ db }, name) => db.team.findUnique({ where: { name }, select: NAMED }),
  sources: ({ db }, name) => db.source.findUnique({ where: { name }, select: NAMED }),
  channels: ({ db }, name) => db.channel.findUnique({ where: { name }, select: NAMED }),
};

/** What a path such as `/targets/dev/scan` is about. Both fields are empty if it names nothing. */
export async function subjectAt(
  context: Context,
  collection: string,
  typed = '',
): Promise<Subject> {
  const key = normalizeName(typed);
  const isPlain = /^[^\p{C}\s]{1,254}$/u.test(key);
  const found = isPlain && (await FINDERS[collection]?.(context, key));
  if (found) return found;
  // What is no name, id or address may be a secret that was pasted in the wrong place.
  const isKept =
    isPlain &&
    collection !== 'tokens' &&
    (isValidName(key) ||
      /^[a-z]{2,4}_[a-z0-9]{20}$/.test(key) ||
      (collection === 'people' && key.includes('@')));
  return { id: '', name: isKept ? key : '' };
}
