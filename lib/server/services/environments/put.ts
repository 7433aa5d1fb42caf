import type { PutAnswer, PutEnvironment } from '@/lib/contracts/environments';
import { canRelaunch } from '@/lib/domain/lifecycle/status';
import { isEnvironmentId, isValidName, NAME_RULE, slugify } from '@/lib/domain/names';
import { invalidField } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { isBooked } from '../bookings/plan';
import type { Context, Saved } from '../context';
import { readRoom } from '../guardrails/headroom';
import { takeTurn } from '../guardrails/rows';
import { claimMember, findMatch, recordMiss } from '../pools/claim';
import { keepFromRemoval } from '../principals/view';
import { putUpdate } from '../updates/put';
import { noSuchEnvironment } from './access';
import { getEnvironment } from './get';
import { lockIfUnchanged, refuseAnother, withPresent, type Present } from './present';
import { requestLaunch, withKeptVersion, type Requested } from './request-launch';
import { readRequest, resolveRead, stillResolvesTo } from './resolve-request';

/** Launches or books an environment, relaunches a failed one or updates one that is up. The same request again changes nothing. */
export function putEnvironment(
  context: Context,
  ref: string,
  request: PutEnvironment,
): Promise<Saved<PutAnswer>> {
  return withPresent(context, ref, async (present) => {
    checkSubject(ref, present, request);
    const outcome =
      present && !canRelaunch(present)
        ? await putUpdate(context, present, request).then(
            (change) => change && { id: present.id, change },
          )
        : await putLaunch(context, ref, present, request);
    return (
      outcome && {
        created: !present,
        saved: { ...(await getEnvironment(context, outcome.id)), change: outcome.change },
      }
    );
  });
}

/** Gives `undefined` if another request got in between. */
async function putLaunch(
  context: Context,
  ref: string,
  present: Present | undefined,
  given: PutEnvironment,
): Promise<Requested | undefined> {
  const name = present?.name ?? ref;
  const request = withKeptVersion(given, present);
  const read = await readRequest(context, name, request, present);
  const inTurn = <T>(always: boolean, work: (tx: Tx) => Promise<T>) =>
    context.db.$transaction(async (tx) => {
      await takeTurn(tx, { always });
      if (!present) await keepFromRemoval(tx, context.actor);
      const stands =
        (await lockIfUnchanged(tx, context, ref, present)) &&
        (await stillResolvesTo(tx, context, request, read));
      return stands ? work(tx) : undefined;
    });

  const isLater = isBooked(present, request);
  const match = present || isLater ? undefined : await findMatch(context.db, read, request);
  const id =
    match?.hasMembers && (await inTurn(false, (tx) => claimMember(tx, context, match, read)));
  if (id) return { id, change: 'created' };

  const resolved = await resolveRead(context, read, present);
  const room = isLater ? undefined : await readRoom(context, resolved.target, resolved.footprint);
  return inTurn(room !== undefined, async (tx) => {
    const outcome = await requestLaunch(tx, context, { name, present, room }, resolved, request);
    if (match && outcome.change === 'created') await recordMiss(tx, match);
    return outcome;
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
