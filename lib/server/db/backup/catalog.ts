import type pg from 'pg';

export interface Table {
  name: string;
  /** With its schema, as SQL. */
  quoted: string;
  columns: { name: string; type: string }[];
}

const OF_NO_EXTENSION = (oid: string) =>
  `NOT EXISTS (SELECT FROM pg_depend part WHERE part.objid = ${oid} AND part.deptype = 'e')`;

/** As Postgres lists them, so that none which is added later can be forgotten. */
export async function tablesIn(client: pg.ClientBase, schema: string): Promise<Table[]> {
  const { rows } = await client.query<Table>(
    `SELECT relname AS name, format('%I.%I', $1::text, relname) AS quoted,
       json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod))
         ORDER BY attnum) AS columns
     FROM pg_class class JOIN pg_attribute ON attrelid = class.oid
     WHERE relnamespace = to_regnamespace($1) AND relkind = 'r' AND relname <> '_prisma_migrations'
       AND attnum > 0 AND NOT attisdropped AND attgenerated = '' AND ${OF_NO_EXTENSION('class.oid')}
     GROUP BY relname ORDER BY relname`,
    [schema],
  );
  return rows;
}

export function isStacklease(tables: Table[]): boolean {
  return tables.some(({ name }) => name === 'Installation');
}

/** A schema's tables, types and functions, less what goes with another, such as a column's sequence. */
export async function objectsIn(client: pg.ClientBase, schema: string) {
  const { rows } = await client.query<{ type: string; identity: string }>(
    `SELECT type, identity FROM pg_depend own, pg_identify_object(classid, objid, 0)
     WHERE refclassid = 'pg_namespace'::regclass AND refobjid = to_regnamespace($1)
       AND type IN ('table', 'view', 'materialized view', 'sequence', 'type', 'function')
       AND NOT EXISTS (
         SELECT FROM pg_depend part WHERE (part.classid, part.objid, part.objsubid) = (own.classid, own.objid, 0)
           AND part.deptype IN ('a', 'i', 'e')
       )`,
    [schema],
  );
  return rows;
}
