import type { Blueprint } from '@/lib/contracts/blueprints';
import type { Held, RehearsalSummary } from '@/lib/contracts/rehearsals';
import type { Deletion } from '@/lib/domain/rehearsal/run';
import { isCurator, type Context } from '../context';

interface Row {
  slug: string;
  required: boolean;
  passed: RehearsalSummary['passed'];
  last: { status: string; at: string; simulated: boolean; deletion: Deletion | null } | null;
  held: Held | null;
}

/** Adds what rehearsals say of each. One that is not rehearsed is left as it is. */
export async function withRehearsals<Each extends Blueprint>(
  context: Context,
  blueprints: Each[],
): Promise<Each[]> {
  const slugs = blueprints.map(({ slug }) => slug);
  const numbers = blueprints.map(({ version }) => version);
  // Real runs sort first, so that no simulated pass hides what AWS has said.
  const rows = await context.db.$queryRaw<Row[]>`
    SELECT shown.slug, settings.required, to_json(passed) AS passed, to_json(last) AS last,
      to_json(held) AS held
    FROM unnest(${slugs}::text[], ${numbers}::int[]) AS shown(slug, number)
    JOIN "Blueprint" blueprint USING (slug)
    JOIN "RehearsalSettings" settings ON settings."blueprintId" = blueprint.id
    LEFT JOIN LATERAL (
      SELECT version.number AS version, "finishedAt" AS at, "launchMs" / 1000.0 AS seconds,
        simulated, deletion
      FROM "Rehearsal" run JOIN "BlueprintVersion" version ON version.id = run."versionId"
      WHERE run."blueprintId" = blueprint.id AND status = 'passed'
        AND (version.number = shown.number OR "publishedAt" IS NOT NULL)
      ORDER BY version.number <> shown.number, simulated, run.number DESC LIMIT 1
    ) passed ON true
    LEFT JOIN LATERAL (
      SELECT status, "finishedAt" AS at, simulated, deletion
      FROM "Rehearsal" run JOIN "BlueprintVersion" version ON version.id = run."versionId"
      WHERE version."blueprintId" = blueprint.id AND version.number = shown.number
        AND status IN ('passed', 'failed')
      ORDER BY simulated, run.number DESC LIMIT 1
    ) last ON true
    LEFT JOIN LATERAL (
      SELECT version.number AS version, run.number AS rehearsal, status
      FROM "Rehearsal" run JOIN "BlueprintVersion" version ON version.id = run."versionId"
      WHERE version.id = blueprint."heldVersionId" ORDER BY run.number DESC LIMIT 1
    ) held ON true`;

  const bySlug = new Map(rows.map((row) => [row.slug, row]));
  return blueprints.map((blueprint) => {
    const row = bySlug.get(blueprint.slug);
    if (!row) return blueprint;
    const held = isCurator(context) && row.held;
    return { ...blueprint, rehearsal: summaryOf(row), ...(held && { held }) };
  });
}

function summaryOf({ required, passed, last }: Row): RehearsalSummary {
  const inUtc = (at: string) => new Date(at).toISOString();
  return {
    required,
    passed: passed && { ...passed, at: inUtc(passed.at) },
    failed:
      last?.status === 'failed'
        ? { at: inUtc(last.at), simulated: last.simulated, deletion: last.deletion }
        : null,
  };
}
