import type { Grouping } from '@/lib/domain/cost/report';
import { Prisma } from '@/lib/generated/prisma/client';

const { sql } = Prisma;

function one(key: Prisma.Sql, label: Prisma.Sql): Prisma.Sql {
  return sql`SELECT ${key} AS key, ${label} AS label, s.hourly AS part, s.hourly AS whole`;
}

function equalShares(names: Prisma.Sql, none: string): Prisma.Sql {
  return sql`
    SELECT key, coalesce(key, ${none}) AS label,
      s.hourly / greatest(cardinality(${names}), 1) AS part, s.hourly AS whole
    FROM unnest(coalesce(nullif(${names}, '{}'), '{NULL}')) key`;
}

function tagValues(tag: string): Prisma.Sql {
  const tagged = sql`jsonb_to_recordset(s.tagged) t(key text, value text, hourly float8)
    WHERE t.key = ${tag}`;
  return sql`
    SELECT t.value AS key, coalesce(nullif(t.value, ''), '(empty)') AS label,
      t.hourly AS part, t.hourly AS whole FROM ${tagged}
    UNION ALL
    SELECT NULL, 'Not tagged', rest, rest
    FROM (SELECT greatest(0, s.hourly - coalesce(sum(t.hourly), 0)) AS rest FROM ${tagged}) r
    WHERE rest > 1e-8 OR s.unpriced > 0`;
}

/** The groups that the span `s` counts for: `key`, `label`, and its price in `part` and `whole`. */
export function groupsOf(by: Grouping, tag: string | null): Prisma.Sql {
  switch (by) {
    case 'team':
      return equalShares(sql`s."teamNames"`, 'No team');
    case 'tag':
      return tag === null ? equalShares(sql`s."blueprintTags"`, 'Not tagged') : tagValues(tag);
    case 'owner':
      return sql`${one(sql`p.handle`, sql`p.name`)} FROM "Principal" p WHERE p.id = s."ownerId"`;
    case 'target':
      return sql`${one(sql`t.name`, sql`t.name`)} FROM "Target" t WHERE t.id = s."targetId"`;
    case 'blueprint':
      return one(sql`s.blueprint`, sql`s.blueprint`);
    case 'environment':
      return one(sql`s."environmentId"`, sql`s.name`);
  }
}
