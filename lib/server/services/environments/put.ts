import { isDeepStrictEqual } from 'node:util';
import type { PutAnswer, PutEnvironment } from '@/lib/contracts/environments';
import { canRelaunch } from '@/lib/domain/lifecycle/status';
import { isEnvironmentId, isValidName, NAME_RULE, slugify } from '@/lib/domain/names';
import { invalidField } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { shareKey } from '@/lib/server/db/locks';
import type { Context, Saved } from '../context';
import { readRoom } from '../guardrails/headroom';
import { takeTurn } from '../guardrails/rows';
import { keepFromRemoval } from '../principals/view';
import { findTarget, targetLockKey } from '../targets/rows';
import { putUpdate } from '../updates/put';
import { noSuchEnvironment } from './access';
import { getEnvironment } from './get';
import { lockIfUnchanged, refuseAnother, withPresent, type Present } from './present';
import { requestLaunch } from './request-launch';
import { requestedVersion, resolveRequest, type Resolved } from './resolve-request';

/** Launches an environment, relaunches a failed one or updates one that is up. The same request again changes nothing. */
export function putEnvironment(
  context: Context,
  ref: string,
  request: PutEnvironment,
): Promise<Saved<PutAnswer>> {
  return withPresent(context, ref, async (present) => {
    checkSubject(ref, present, request);
    if (present && !canRelaunch(present)) {
      const change = await putUpdate(context, present, request);
      return (
        change && {
          created: false,
          saved: { ...(await getEnvironment(context, present.id)), change },
        }
      );
    }
    const name = present?.name ?? ref;
    const resolved = await resolveRequest(context, name, request, present);
    const room = await readRoom(context, resolved.target, resolved.footprint);
    const outcome = await context.db.$transaction(async (tx) => {
      await takeTurn(tx, { always: room !== undefined });
      if (!present) await keepFromRemoval(tx, context.actor);
      const stands =
        (await lockIfUnchanged(tx, context, ref, present)) &&
        (await stillResolvesTo(tx, context, request, resolved));
      return stands && requestLaunch(tx, context, { name, present, room }, resolved, request);
    });
    if (!outcome) return undefined;
    return {
      created: !present,
      saved: { ...(await getEnvironment(context, outcome.id)), change: outcome.change },
    };
  });
}

export function checkSubject(
  ref: string,
  present: Present | undefined,
  request: PutEnvironment,
): void {
  if (present) return refuseAnother(present, request);
  if (isEnvironmentId(ref)) throw noSuchEnvironment(ref);
  if (!isValidName(ref))
    throw invalidField(
      'name',
      'invalid_name',
      `That name will not do. ${NAME_RULE}`,
      slugify(ref) || undefined,
    );
}

export async function stillResolvesTo(
  tx: Tx,
  context: Context,
  request: PutEnvironment,
  { target, version }: Pick<Resolved, 'target' | 'version'>,
): Promise<boolean> {
  await shareKey(tx, targetLockKey(target.name));
  return (
    isDeepStrictEqual(await findTarget(tx, target.name), target) &&
    (await requestedVersion(tx, context, request)).id === version.id
  );
}
