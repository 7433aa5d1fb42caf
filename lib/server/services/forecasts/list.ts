import { LRUCache } from 'lru-cache';
import type { Page } from '@/lib/contracts/common';
import type { Forecast, ForecastQuery } from '@/lib/contracts/forecasts';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import type { PlannedResource } from '@/lib/domain/blueprint/plan';
import type { Target } from '@/lib/generated/prisma/client';
import { contentsOf } from '../blueprints/contents';
import { candidateVersions, chosenVersion, type Version } from '../blueprints/versions';
import type { Context } from '../context';
import { requestedTarget } from '../environments/requested';
import { readPage } from '../paging';
import { blueprintsOpenTo, targetsOpenTo } from '../teams/visibility';
import { expectedResources, forecastFor } from './launch';

/** Far smaller than the parsed files, so that a whole catalog fits. The size counts resources. */
const byDefault = new LRUCache<string, PlannedResource[]>({
  maxSize: 50_000,
  sizeCalculation: (resources) => resources.length + 1,
});

/** Of the current version of each blueprint in the catalog. */
export async function listForecasts(
  context: Context,
  query: ForecastQuery = {},
): Promise<Page<Forecast>> {
  const { db } = context;
  const name = query.target ?? (await usualTarget(context));
  if (!name) return { items: [], nextCursor: null };
  const target = await requestedTarget(db, name, targetsOpenTo(context));
  const { items, nextCursor } = await readPage(query, {
    rows: (take) =>
      db.blueprint.findMany({
        where: {
          slug: { gt: query.cursor },
          currentVersionId: { not: null },
          OR: [{ retirement: null }, { retirement: 'deprecated' }],
          AND: blueprintsOpenTo(context),
        },
        include: candidateVersions(context),
        orderBy: { slug: 'asc' },
        take,
      }),
    cursorOf: ({ slug }) => slug,
    view: (blueprint) => chosenVersion(blueprint) ?? [],
  });
  const forecasts: Forecast[] = [];
  for (const version of items.flat()) {
    const { resources, ...forecast } = await forecastFor(
      context,
      version,
      target,
      await defaultResources(context, version, target),
    );
    forecasts.push(forecast);
  }
  return { items: forecasts, nextCursor };
}

async function defaultResources(context: Context, version: Version, target: Target) {
  const key = [version.hash, target.name, target.scope].join();
  const resources =
    byDefault.get(key) ?? expectedResources(await contentsOf(context, version), target);
  byDefault.set(key, resources);
  return resources;
}

async function usualTarget(context: Context): Promise<string | undefined> {
  const { db, actor } = context;
  const open = { removedAt: null, ...targetsOpenTo(context) };
  const latest = await db.environment.findFirst({
    where: { ownerId: actor.id, target: open },
    select: { target: { select: { name: true } } },
    orderBy: { createdAt: 'desc' },
  });
  if (latest) return latest.target.name;
  const targets = await db.target.findMany({ where: open, orderBy: { name: 'asc' } });
  return (targets.find(({ name }) => name === LOCAL_TARGET) ?? targets[0])?.name;
}
