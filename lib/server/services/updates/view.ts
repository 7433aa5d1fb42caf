import type { Preview } from '@/lib/contracts/updates';
import { fewOf } from '@/lib/domain/collections';
import type { Task } from '@/lib/domain/hosts/task';
import { pathOf, rootKeyOf, withinOf } from '@/lib/domain/lifecycle/nested';
import { expectedMs } from '@/lib/domain/timeline/forecast';
import {
  isDestructive,
  lackingConsent,
  summaryOfChanges,
  type Change,
} from '@/lib/domain/update/changes';
import type { ChangeSet } from '@/lib/generated/prisma/client';
import { sha256 } from '@/lib/server/core/ids';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Context } from '../context';
import { estimateOfRevision } from '../cost/bills';
import { costChangeOf } from '../cost/change';
import { awaitingYes, changesOf, hasChangeSet, withChangeSets, type PreviewRow } from './consent';
import { dueTasks, planUpdate } from './plan';

const ofVersion = {
  select: { version: { select: { number: true, blueprint: { select: { slug: true } } } } },
} as const;

export async function previewView({ db, simulatorSpeed }: Context, id: string): Promise<Preview> {
  const row = await db.preview.findUniqueOrThrow({
    where: { id },
    include: {
      ...withChangeSets,
      from: ofVersion,
      revision: ofVersion,
      environment: { select: { name: true, target: true } },
    },
  });
  const {
    environmentId,
    revisionId,
    changeSets,
    environment: { name, target },
  } = row;
  const { inputs, notes } = jsonColumn(row, 'briefing');
  const status = statusOf(row);
  const changes = changesOf(row);
  const tasks = await dueTasks(db, environmentId, revisionId, changes);
  const isKnown = status !== 'preparing' && status !== 'failed';
  const plan =
    isKnown && (await planUpdate(db, { target, simulatorSpeed, revisionId }, changes, tasks));
  const sideOf = ({ version }: typeof row.from) => ({
    blueprint: version.blueprint.slug,
    version: version.number,
  });
  const failed = changeSets.find((each) => each.status === 'failed');
  return {
    id,
    status,
    inputs,
    ...listing(changes, tasks),
    notes: status === 'ready' && row.jobId ? [...notes, ...(await noteOnDone(db, row))] : notes,
    environment: name,
    action: 'update',
    fingerprint: fingerprintOf(row),
    simulated: target.simulated,
    from: sideOf(row.from),
    to: sideOf(row.revision),
    unconfirmed: row.closedAt ? [] : lackingConsent(row, changes).map(pathOf),
    stacks: changeSets.map((each) => ({
      key: withinOf(each.stackKey) ?? null,
      action: each.status === 'empty' ? 'none' : each.action,
      waitsFor: row.closedAt ? [] : stillAwaited(each, changeSets),
    })),
    cost: costChangeOf(
      await estimateOfRevision(db, row.fromId, target.region),
      await estimateOfRevision(db, revisionId, target.region),
    ),
    expectedSeconds: plan ? expectedMs(plan) / 1000 : null,
    cause: failed ? jsonColumn(failed, 'cause') : null,
    lostContact:
      changeSets.find((each) => each.status === 'preparing' && each.lostContact)?.lostContact ??
      null,
    lapsesAt: row.lapsesAt?.toISOString() ?? null,
  };
}

/** At a second yes, part of what is listed has happened. */
async function noteOnDone(tx: Tx, { environmentId, revisionId }: PreviewRow): Promise<string[]> {
  const done = await tx.stack.findMany({
    where: { environmentId, aheadAtId: revisionId, goneAt: null },
    select: { key: true },
  });
  const names = fewOf(
    done.map(({ key }) => withinOf(key) ?? key),
    'conjunction',
  );
  return done.length > 0
    ? [`The changes in ${names} are made already. A cancel takes them back.`]
    : [];
}

export function listing(changes: Change[], tasks: Task[]) {
  return {
    changes,
    summary: summaryOfChanges(changes),
    destructive: changes.some(isDestructive),
    steps: tasks.map(({ id, title, isProbe, runs }) => ({
      id,
      title,
      isProbe,
      hosts: runs.flatMap(({ host }) => host ?? []),
    })),
  };
}

export function statusOf(preview: PreviewRow): Preview['status'] {
  if (preview.applied) return 'applied';
  if (hasChangeSet(preview, 'failed')) return 'failed';
  if (preview.closedAt) return 'closed';
  if (hasChangeSet(preview, 'preparing')) return 'preparing';
  return preview.jobId && awaitingYes(preview).length === 0 ? 'running' : 'ready';
}

export function fingerprintOf(preview: PreviewRow): string {
  return sha256(JSON.stringify([preview.id, changesOf(preview)])).slice(0, 32);
}

/** A stack in which nothing changes gives the outputs that it gave before. */
function stillAwaited({ waitsFor }: ChangeSet, all: ChangeSet[]): string[] {
  return waitsFor.filter((output) => {
    const maker = all.find(
      ({ stackKey }) => stackKey === rootKeyOf(output.split('.').slice(0, -1).join('.')),
    );
    return maker && (maker.status !== 'empty' || stillAwaited(maker, all).length > 0);
  });
}
