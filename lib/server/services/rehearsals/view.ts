import type { Rehearsal, RehearsalSettings } from '@/lib/contracts/rehearsals';
import type { Failure } from '@/lib/domain/rehearsal/wording';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Run, Settings } from './rows';

export function auditedSettings(settings: Settings) {
  const { target, preset, inputs, onPublish, required, nightlyAt, timeZone } = settings;
  return { target: target.name, preset, inputs, onPublish, required, nightlyAt, timeZone };
}

export function settingsView(slug: string, settings: Settings): RehearsalSettings {
  return {
    blueprint: slug,
    ...auditedSettings(settings),
    simulated: settings.target.simulated,
    targetRemoved: settings.target.removedAt !== null,
    nextAt: settings.nextAt?.toISOString() ?? null,
  };
}

export function failureOf(run: Pick<Run, 'failedAt' | 'cause'>): Failure | null {
  const cause = jsonColumn(run, 'cause');
  return run.failedAt && cause && { failedAt: run.failedAt, cause };
}

export async function runView(tx: Tx, run: Run): Promise<Rehearsal> {
  return (await runViewer(tx, [run]))(run);
}

/** Looks up the names that some runs refer to, and gives what shows each. */
export async function runViewer(tx: Tx, runs: Run[]): Promise<(run: Run) => Rehearsal> {
  const among = (key: 'targetId' | 'requestedById') => ({
    where: { id: { in: runs.map((run) => run[key]) } },
    select: { id: true, name: true } as const,
  });
  const named = [
    ...(await tx.target.findMany(among('targetId'))),
    ...(await tx.principal.findMany(among('requestedById'))),
  ];
  const nameOf = (id: string) => named.find((each) => each.id === id)?.name ?? id;

  return (run) => {
    const { number, status, note, trigger, simulated, environmentId, probes, deletion } = run;
    const failure = failureOf(run);
    return {
      blueprint: run.blueprint.slug,
      version: run.version.number,
      number,
      status,
      note,
      trigger,
      simulated,
      environmentId,
      probes,
      deletion,
      requestedBy: { id: run.requestedById, name: nameOf(run.requestedById) },
      target: nameOf(run.targetId),
      seconds: run.launchMs === null ? null : run.launchMs / 1000,
      failure: failure && { ...failure, output: run.output },
      leftovers: run.leftovers as Rehearsal['leftovers'],
      createdAt: run.createdAt.toISOString(),
      startedAt: run.startedAt?.toISOString() ?? null,
      finishedAt: run.finishedAt?.toISOString() ?? null,
    };
  };
}
