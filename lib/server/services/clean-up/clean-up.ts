import {
  MAX_CLEAN_UP,
  type CleanUp,
  type CleanUpAction,
  type CleanUpQuery,
  type CleanUpRequest,
} from '@/lib/contracts/clean-up';
import { invalidField, isRefusal } from '@/lib/server/core/errors';
import { isAdmin, type Context } from '../context';
import { manageableBy, requireAccess, visibleTo } from '../environments/access';
import { matchingFilter } from '../environments/filter';
import { lockAndRead } from '../environments/locked';
import { environmentInclude, environmentViewer } from '../environments/view';
import { takeTurn } from '../guardrails/rows';
import { checkedTtl } from '../leases/ttl';
import { targetsKnownTo } from '../targets/rows';
import { ACTIONS, refuseIfImported, WIDEST_LIMITS } from './actions';

type Intent = { action: CleanUpAction; ttl?: string };

export async function previewCleanUp(context: Context, query: CleanUpQuery): Promise<CleanUp> {
  const { db } = context;
  checkIntent(context, query);
  await refuseUnknownNames(context, query);
  const where = { AND: [await matchingFilter(context, query), manageableBy(context)] };
  const matches = await db.environment.findMany({
    where,
    select: { id: true },
    orderBy: { createdAt: 'asc' },
    take: MAX_CLEAN_UP,
  });
  const more = (await db.environment.count({ where })) - matches.length;
  return {
    items: await workThrough(context, matches, query, { isPreview: true }),
    more: Math.max(0, more),
  };
}

export async function cleanUp(context: Context, request: CleanUpRequest): Promise<CleanUp> {
  checkIntent(context, request);
  const matches = await context.db.environment.findMany({
    where: { id: { in: request.environments }, ...visibleTo(context) },
    select: { id: true, name: true, ownerId: true },
    orderBy: { createdAt: 'asc' },
  });
  const unknown = request.environments.find((id) => !matches.some((match) => match.id === id));
  if (unknown !== undefined)
    throw invalidField(
      'environments',
      'unknown_environment',
      `There is no environment ${unknown}.`,
    );
  for (const match of matches) await requireAccess(context.db, context, match, 'manage');
  return { items: await workThrough(context, matches, request, { isPreview: false }), more: 0 };
}

function checkIntent(context: Context, { action, ttl }: Intent): void {
  if (action === 'extend') checkedTtl(context, ttl ?? '', WIDEST_LIMITS);
}

/** A misspelt name in a scheduled clean-up would otherwise match nothing for ever. */
async function refuseUnknownNames(context: Context, { owner, blueprint, target }: CleanUpQuery) {
  const { db } = context;
  const counts = {
    // Only admins may learn who exists.
    owner:
      owner &&
      owner !== 'me' &&
      isAdmin(context) &&
      (await db.principal.count({ where: { handle: owner } })),
    blueprint:
      blueprint && isAdmin(context) && (await db.blueprint.count({ where: { slug: blueprint } })),
    target:
      target && (await db.target.count({ where: { name: target, ...targetsKnownTo(context) } })),
  };
  const [field] = Object.entries(counts).find(([, count]) => count === 0) ?? [];
  if (field) throw invalidField(field, `unknown_${field}`, `There is no such ${field}.`);
}

/** Each has a transaction of its own, so that one which refuses holds up no other. */
async function workThrough(
  context: Context,
  matches: { id: string }[],
  { action, ttl = '' }: Intent,
  { isPreview }: { isPreview: boolean },
): Promise<CleanUp['items']> {
  const { check, apply } = ACTIONS[action];
  const skips = new Map<string, string>();
  const going = new Set<string>();
  // What imports is newer than what exports, and must go first.
  for (const { id } of matches.toReversed()) {
    await context.db
      .$transaction(async (tx) => {
        if (action === 'extend' && !isPreview) await takeTurn(tx);
        const environment = await lockAndRead(tx, id);
        await check(tx, context, environment, ttl);
        if (action === 'tear_down') await refuseIfImported(tx, id, [...going]);
        if (!isPreview) await apply(tx, context, environment, ttl);
        going.add(id);
      })
      .catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        skips.set(id, error.message);
      });
  }
  const rows = await context.db.environment.findMany({
    where: { id: { in: matches.map(({ id }) => id) } },
    include: environmentInclude,
    orderBy: { createdAt: 'asc' },
  });
  const view = await environmentViewer(context, rows);
  return rows.map((row) => ({ environment: view(row), skipped: skips.get(row.id) ?? null }));
}
