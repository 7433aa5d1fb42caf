import type { ForecastRequest, LaunchForecast } from '@/lib/contracts/forecasts';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { compile } from '@/lib/domain/blueprint/compile';
import type { BlueprintContents } from '@/lib/domain/blueprint/files';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import type { PlannedResource } from '@/lib/domain/blueprint/plan';
import { isTaskType } from '@/lib/domain/hosts/task';
import { basisOf, expectedMs } from '@/lib/domain/timeline/forecast';
import { ROOT, usualMsOf } from '@/lib/domain/timeline/plan';
import { launchWork } from '@/lib/domain/timeline/work';
import type { Target } from '@/lib/generated/prisma/client';
import { contentsOf } from '../blueprints/contents';
import { requireVersion, type Version } from '../blueprints/versions';
import type { Context } from '../context';
import { requestedTarget } from '../environments/requested';
import { placeOf } from '../environments/resolve-request';
import { targetsKnownTo } from '../targets/rows';
import { realmOf } from './history';
import { planTasks } from './plan';

/** Inputs are not checked, since a form asks while they are still being typed. */
export async function forecastLaunch(
  context: Context,
  slug: string,
  request: ForecastRequest,
): Promise<LaunchForecast> {
  const version = await requireVersion(context.db, context, slug, request.version);
  const target = await requestedTarget(
    context.db,
    request.target ?? LOCAL_TARGET,
    targetsKnownTo(context),
  );
  const resources = expectedResources(await contentsOf(context, version), target, request.inputs);
  return forecastFor(context, version, target, resources);
}

export function expectedResources(
  contents: BlueprintContents,
  target: Target,
  given: ForecastRequest['inputs'] = {},
): PlannedResource[] {
  const inputs = ruledParameters(contents, target.name).flatMap(({ name, default: usual }) => {
    const value = (Object.hasOwn(given, name) ? given[name] : undefined) ?? usual;
    return value === undefined ? [] : [[name, String(value)] as const];
  });
  return launchWork(compile(contents, Object.fromEntries(inputs), placeOf(target, 'forecast')));
}

export async function forecastFor(
  { db, simulatorSpeed }: Context,
  { slug, number, blueprintId }: Version,
  target: Target,
  resources: PlannedResource[],
): Promise<LaunchForecast> {
  const realm = realmOf(target, simulatorSpeed);
  const plan = {
    ...realm,
    work: await planTasks(db, { ...realm, blueprintId }, 'create', resources),
  };
  return {
    slug,
    version: number,
    target: target.name,
    simulated: target.simulated,
    seconds: expectedMs(plan) / 1000,
    basis: basisOf(plan),
    resources: plan.work
      .filter(
        ({ path, resourceType, isRoot }) => path !== ROOT && !isRoot && !isTaskType(resourceType),
      )
      .map((task) => {
        const usualMs = usualMsOf(task);
        return {
          id: task.path,
          resourceType: task.resourceType,
          seconds: usualMs && usualMs / 1000,
        };
      }),
  };
}
