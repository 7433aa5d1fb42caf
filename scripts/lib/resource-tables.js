import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { loadAwsServiceSpec } from '@aws-cdk/aws-service-spec';
import { inProject } from './project.js';

const TAG = { properties: { Key: { type: {} }, Value: { type: {} } } };

/**
 * Writes what the portal needs of AWS's resource specification, as tables by resource type. Each is
 * one string of JSON, so it costs nothing until it is first read and the compiler sees only `string`.
 */
export async function writeResourceTables() {
  const database = await loadAwsServiceSpec();

  async function write(file, name, rowOf) {
    const rows = database.all('resource').map((each) => [each.cloudFormationType, rowOf(each)]);
    const json = JSON.stringify(Object.fromEntries(rows));
    const path = inProject('lib/generated', file);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `export const ${name}: string = ${JSON.stringify(json)};\n`);
  }

  await write('spec/resource-types.ts', 'RESOURCE_TYPES_JSON', slim);
  await write('spec/tag-properties.ts', 'TAG_PROPERTIES_JSON', (each) => slim(each).tags ?? null);
  await write('shapes/property-shapes.ts', 'PROPERTY_SHAPES_JSON', (each) =>
    shapesOf(each, database),
  );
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

/**
 * Which properties a type has at every depth, for `lib/validator/shapes.ts`. The resource's own
 * shape comes first. `Name:3` is a property that holds the fourth shape, and `Name:*` one that
 * holds a map whose keys the author chooses.
 */
function shapesOf(resource, database) {
  const found = [resource];
  const shapes = [];
  for (const { properties } of found) {
    const names = Object.entries(properties).map(([name, { type, previousTypes }]) => {
      if (type.type === 'map' && !previousTypes) return `${name}:*`;
      const inner = definitionIn(type, database);
      if (!inner) return name;
      if (!found.includes(inner)) found.push(inner);
      return `${name}:${found.indexOf(inner)}`;
    });
    shapes.push(names.join(' '));
  }
  return shapes;
}

/** The kind of map that a value, or each of its items, may be. Nothing if there are several. */
function definitionIn(type, database) {
  if (type.type === 'tag') return TAG;
  if (type.type === 'ref') return database.get('typeDefinition', type.reference);
  const parts = type.type === 'array' ? [type.element] : (type.types ?? []);
  const definitions = new Set(parts.flatMap((part) => definitionIn(part, database) ?? []));
  return definitions.size === 1 ? [...definitions][0] : undefined;
}
