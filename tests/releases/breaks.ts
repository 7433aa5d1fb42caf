type Direction = 'request' | 'response';

/** What a program written against one OpenAPI document would miss in a later one. */
export function breaksBetween(old, now): string[] {
  const breaks: string[] = [];
  for (const [path, operations] of Object.entries(old.paths))
    for (const [method, before] of Object.entries(operations)) {
      const where = `${method.toUpperCase()} ${path}`;
      const after = now.paths[path]?.[method];
      breaks.push(
        ...(after
          ? ofOperation([old, now], before, after).map((each) => `${where}: ${each}`)
          : [`${where} is gone`]),
      );
    }
  return breaks;
}

function ofOperation(documents, before, after): string[] {
  const schemaOf = (body) => Object.values(body?.content ?? {})[0]?.schema;
  const asObject = ({ parameters = [] }) => ({
    type: 'object',
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  });
  const compare = (direction: Direction, at: string, one, other) =>
    ofSchema({ documents, direction, refs: [] }, at, one, other);
  return [
    ...compare('request', 'parameters', asObject(before), asObject(after)),
    ...compare('request', 'body', schemaOf(before.requestBody), schemaOf(after.requestBody)),
    ...Object.keys(before.responses).flatMap((status) =>
      compare(
        'response',
        status,
        schemaOf(before.responses[status]),
        schemaOf(after.responses[status]),
      ),
    ),
  ];
}

function ofSchema(walk, at: string, before, after): string[] {
  if (!before || walk.refs.includes(before.$ref)) return [];
  if (!after) return [`${at} is gone`];
  const inner = before.$ref ? { ...walk, refs: [...walk.refs, before.$ref] } : walk;
  const [olds, news] = [before, after].map((schema, index) =>
    formsOf(walk.documents[index], schema),
  );
  // Whatever was sent must still be taken, and whatever is answered must have been possible.
  const isRequest = walk.direction === 'request';
  return (isRequest ? olds : news).flatMap((form) => {
    const matches = (isRequest ? news : olds)
      .filter(({ type }) => type === undefined || type === form.type)
      .map((other) =>
        isRequest ? ofForm(inner, at, form, other) : ofForm(inner, at, other, form),
      );
    return matches.sort((one, other) => one.length - other.length)[0] ?? [`${at} has another type`];
  });
}

function formsOf(document, schema) {
  if (schema.$ref)
    return formsOf(document, document.components.schemas[schema.$ref.split('/').at(-1)]);
  const branches = schema.anyOf ?? schema.oneOf;
  return branches
    ? branches.flatMap((each) => formsOf(document, each))
    : [schema.type].flat().map((type) => ({ ...schema, type }));
}

function ofForm(walk, at: string, before, after): string[] {
  const only = (these = [], those = []) => these.filter((each) => !those.includes(each));
  const valuesOf = (form) => form.enum ?? (form.const === undefined ? undefined : [form.const]);
  return [
    ...(walk.direction === 'request'
      ? only(after.required, before.required).map((name) => `${at}.${name} is now required`)
      : only(before.required, after.required).map((name) => `${at}.${name} may now be missing`)),
    ...(valuesOf(after) ? only(valuesOf(before), valuesOf(after)) : []).map(
      (value) => `${at} is never ${value}`,
    ),
    ...Object.keys(before.properties ?? {}).flatMap((name) =>
      ofSchema(walk, `${at}.${name}`, before.properties[name], after.properties?.[name]),
    ),
    ...ofSchema(walk, `${at}[]`, before.items, after.items),
  ];
}
