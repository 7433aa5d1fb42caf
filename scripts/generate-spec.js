import { mkdir, rename, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

const OUTPUT_DIR = new URL('../lib/generated/spec/', import.meta.url);

/**
 * Writes what the simulator and the guardrails need of AWS's resource specification. A table is one
 * string of JSON, so it costs nothing until it is first read and the compiler sees only `string`.
 */
export async function generateSpec() {
  const { loadAwsServiceSpec } = await import('@aws-cdk/aws-service-spec');
  const database = await loadAwsServiceSpec();
  const table = Object.fromEntries(
    database.all('resource').map((resource) => [resource.cloudFormationType, slim(resource)]),
  );
  const tagProperties = Object.entries(table).map(([type, { tags }]) => [type, tags]);
  await write('resource-types.ts', 'RESOURCE_TYPES_JSON', table);
  await write('tag-properties.ts', 'TAG_PROPERTIES_JSON', Object.fromEntries(tagProperties));
}

async function write(file, name, table) {
  await mkdir(OUTPUT_DIR, { recursive: true });
  const draft = new URL(`${process.pid}.draft`, OUTPUT_DIR);
  await writeFile(
    draft,
    `export const ${name}: string = ${JSON.stringify(JSON.stringify(table))};\n`,
  );
  await rename(draft, new URL(file, OUTPUT_DIR));
}

/** Lists of names are joined by spaces. `lib/simulator/resources/spec.ts` reads this shape. */
function slim(resource) {
  const names = (fields, wanted = () => true) =>
    Object.keys(fields)
      .filter((name) => wanted(fields[name]))
      .join(' ') || undefined;
  return {
    identifier: resource.primaryIdentifier?.join(' '),
    ref: resource.cfnRefIdentifier?.join(' '),
    arn: resource.arnTemplate,
    properties: names(resource.properties),
    required: names(resource.properties, (property) => property.required),
    replacing: names(resource.properties, (property) => property.causesReplacement === 'yes'),
    mayReplace: names(resource.properties, (property) => property.causesReplacement === 'maybe'),
    tags: resource.tagInformation?.tagPropertyName,
    tagForm: resource.tagInformation?.variant,
    attributes: names(resource.attributes),
    lists: names(resource.attributes, (attribute) => attribute.type.type === 'array'),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await generateSpec();
