import type { Preview } from '@/lib/contracts/updates';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { localTime } from '@/lib/domain/notices/wording';
import { writeDuration } from '@/lib/domain/typed-time';
import { bareChange } from '@/lib/domain/update/changes';
import { inputChanges } from '@/lib/domain/update/inputs';
import type { Booking } from '@/lib/generated/prisma/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Context } from '../context';
import { estimateOfRevision } from '../cost/bills';
import { costChangeOf } from '../cost/change';
import { estimateOf } from '../cost/estimate';
import type { Present } from '../environments/present';
import type { Resolved } from '../environments/resolve-request';
import { isSameRevision } from '../environments/revisions';
import { sideOf } from '../updates/wish';
import { addsDays, type Planned } from './plan';
import { termsOf } from './rows';

interface Wanted {
  resolved: Resolved;
  planned: Planned;
  leaseSeconds: number | null;
  /** Judges it as a new request. Gives notes on the yeses that it would take, or throws a refusal. */
  judge: () => Promise<string[]>;
}

export function bookedNotes({ readyBy, timeZone, days, note }: Planned): string[] {
  const repeats = days.length > 0 ? `, and again on ${days.join(', ')}` : '';
  return [
    `It would be booked for ${localTime(readyBy, timeZone)}${repeats}.`,
    ...(note ? [note] : []),
  ];
}

/** How a request differs from what is booked. Nothing is at AWS yet, so nothing is replaced. */
export async function previewRebooking(
  context: Context,
  present: Present,
  booking: Booking,
  { resolved, planned, leaseSeconds, judge }: Wanted,
): Promise<Partial<Preview>> {
  const { db } = context;
  const { version, contents, target, compiled } = resolved;
  const { revisionId } = booking;
  const isSame = await isSameRevision(db, context, revisionId, resolved);
  const isMoved =
    Number(planned.readyBy) !== Number(booking.readyBy) ||
    planned.days.join() !== booking.days.join() ||
    planned.timeZone !== booking.timeZone;
  const isLeasedAnew = leaseSeconds !== termsOf(booking).seconds;
  const common = {
    from: { blueprint: present.version.slug, version: present.version.number },
    ...{ stacks: [], steps: [], expectedSeconds: 0 },
  };
  if (isSame && !isMoved && !isLeasedAnew)
    return {
      ...common,
      action: 'none',
      summary: 'No changes',
      changes: [],
      inputs: [],
      notes: [],
      cost: undefined,
    };

  const revision = await db.revision.findUniqueOrThrow({
    where: { id: revisionId },
    select: { compiled: true },
  });
  const before = jsonColumn(revision, 'compiled').flatMap(({ resources }) => resources);
  const after = compiled.stacks.flatMap(({ resources }) => resources);
  const onlyIn = (some: typeof after, others: typeof after) => {
    const paths = new Set(others.map(pathOf));
    return some.filter((each) => !paths.has(pathOf(each)));
  };
  return {
    ...common,
    action: 'update',
    summary: 'Only the booking changes, since nothing is launched yet',
    changes: [
      ...onlyIn(after, before).map((each) => bareChange('add', each)),
      ...onlyIn(before, after).map((each) => bareChange('remove', each)),
    ],
    inputs: inputChanges(await sideOf(context, present, target.name), {
      version: version.number,
      parameters: ruledParameters(contents, target.name),
      inputs: resolved.inputs,
    }),
    cost: costChangeOf(
      await estimateOfRevision(db, revisionId, target.region),
      await estimateOf(db, resolved),
    ),
    notes: [
      ...(isMoved ? bookedNotes(planned) : []),
      ...(isLeasedAnew
        ? [
            `It would have ${leaseSeconds === null ? 'no expiry' : `a lease of ${writeDuration(leaseSeconds)}`}.`,
          ]
        : []),
      ...(!isSame || isLeasedAnew || addsDays(booking, planned) ? await judge() : []),
    ],
  };
}
