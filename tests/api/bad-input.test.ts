import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sharedPortal } from '../support/shared-portal';
import { queueTemplate } from '../support/templates';

const portal = sharedPortal();

const TEMPLATE = `
Parameters:
  Size: { Type: Number, Default: 1, MinValue: 1, MaxValue: 5 }
  Password: { Type: String, NoEcho: true, Default: Passw0rd, AllowedPattern: '(?=.*\\d)(?=.*[A-Z]).{8,}' }
Resources:
  Queue: { Type: AWS::SQS::Queue }`;

async function send(method, path, body?) {
  const raw =
    typeof body === 'string' || body instanceof Uint8Array || body instanceof ReadableStream;
  const response = await fetch(`${portal.url}/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${portal.token}` },
    body: raw ? body : JSON.stringify(body),
    duplex: 'half',
  });
  expect(response.headers.get('content-type')).toBe('application/problem+json');
  const problem = await response.json();
  expect(problem.status).toBe(response.status);
  return problem;
}

let auditBefore;
beforeAll(async () => {
  await portal.api.putBlueprint({
    params: { slug: 'form' },
    body: { files: { 'template.yaml': TEMPLATE } },
  });
  auditBefore = await portal.api.listAudit({ query: { outcome: 'done' } });
});

afterAll(async () => {
  expect(await portal.api.listAudit({ query: { outcome: 'done' } })).toEqual(auditBefore);
  expect((await portal.api.listEnvironments()).items).toEqual([]);
  expect(portal.output()).not.toContain('A request failed');
});

describe('a launch is refused, naming the field and the rule,', () => {
  it.for([
    [{ inputs: { Size: 9 } }, { input: 'Size', message: 'Size must be at most 5.' }],
    [{ inputs: { Size: 'many' } }, { input: 'Size', message: 'Size must be a number.' }],
    [{ inputs: { size: 2 } }, { input: 'size', suggestion: 'Size' }],
    [{ inputs: { Size: { a: 1 } } }, { input: 'Size' }],
    [{ inputs: { Password: 'lower-case-1' } }, { input: 'Password', code: 'input_pattern' }],
    [{ inputs: { Password: '****' } }, { input: 'Password', code: 'input_masked' }],
    [{ inputs: { Password: 'Passw0rd\0' } }, { input: 'Password', code: 'not_text' }],
    [{ ttl: '8' }, { field: 'ttl', message: expect.stringContaining('needs its unit') }],
    [{ blueprint: 'missing' }, { field: 'blueprint' }],
    [{ blueprint: undefined }, { field: 'blueprint', message: 'blueprint is required.' }],
    [{ version: 7 }, { field: 'version' }],
    [{ version: 1e12 }, { field: 'version' }],
    [{ target: 'nowhere' }, { field: 'target' }],
    [{ parameters: {} }, { field: 'parameters', code: 'unknown_field' }],
  ])('for %j', async ([fields, finding]) => {
    const problem = await send('PUT', '/environments/demo', { blueprint: 'form', ...fields });
    expect(problem).toMatchObject({ status: 422, code: 'invalid_input', findings: [finding] });
    expect(JSON.stringify(problem)).not.toContain('lower-case-1');
  });

  it.for(['My Demo!', '9lives', 'a'.repeat(64), 'x%00y', 'a/b'])(
    'for the name %s',
    async (name) => {
      const problem = await send('PUT', `/environments/${name.replace('/', '%2F')}`, {
        blueprint: 'form',
      });
      expect(problem).toMatchObject({
        status: 422,
        findings: [{ field: expect.stringMatching(/name|ref/) }],
      });
    },
  );
});

describe('a blueprint is refused', () => {
  it.for([
    [
      'a YAML typo',
      { 'a.yaml': 'Resources:\n  Q:\n\tType: x' },
      { code: 'template_syntax', file: 'a.yaml', line: 3 },
    ],
    ['no resources', { 'a.json': '{"name": "package"}' }, { code: 'template_not_a_template' }],
    ['no files', {}, { code: 'blueprint_root' }],
    [
      'two templates',
      { 'a.json': queueTemplate(), 'b.json': queueTemplate() },
      { code: 'blueprint_root' },
    ],
    ['a path that leaves it', { '../template.json': queueTemplate() }, { code: 'blueprint_path' }],
    ['UTF-16', { 'template.yaml': 'R\0e\0s\0' }, { code: 'not_text', file: 'template.yaml' }],
    [
      'an escaped NUL',
      { 't.yaml': 'Description: "\\0"\nResources: { Q: { Type: x } }' },
      { code: 'template_syntax' },
    ],
    ['over 1 MB', { 'template.yaml': `#${'x'.repeat(2 ** 20)}` }, { code: 'template_too_large' }],
    [
      'deep nesting',
      { 'template.yaml': `Resources: ${'['.repeat(100_000)}` },
      { code: 'template_too_deep' },
    ],
    [
      'an unknown setting',
      { 'template.json': queueTemplate(), 'blueprint.yaml': 'lease: 8h' },
      { file: 'blueprint.yaml' },
    ],
  ])('for %s', async ([, files, finding]) => {
    expect(await send('PUT', '/blueprints/bad', { files })).toMatchObject({
      status: 422,
      findings: [finding],
    });
  });
});

describe('a target is refused', () => {
  it.for([
    [{ region: 'Ireland' }, 'region'],
    [{ endpoint: 'file:///etc/passwd' }, 'endpoint'],
    [{ roleArn: 'Admin' }, 'roleArn'],
    [{ externalId: 'no-role' }, 'externalId'],
    [{ readsPerSecond: 0 }, 'readsPerSecond'],
    [{ secretAccessKey: 'never stored' }, 'secretAccessKey'],
  ])('for %j', async ([fields, field]) => {
    const problem = await send('PUT', '/targets/bad', { region: 'us-east-1', ...fields });
    expect(problem).toMatchObject({ status: 422, findings: [{ field }] });
  });

  it('in place of the built-in one', async () => {
    expect((await send('PUT', '/targets/local', { region: 'us-east-1' })).status).toBe(409);
  });
});

describe('a request is refused', () => {
  const endless = () => new Blob([new Uint8Array(2 ** 21).fill(32)]).stream();

  it.for([
    ['broken JSON', '{"blueprint":', 400],
    ['an empty body', '', 400],
    ['a body that is not UTF-8', Uint8Array.of(0xff, 0xfe, 0x7b, 0), 400],
    ['deep nesting', '['.repeat(500_000), 400],
    ['a list for a body', '[]', 422],
    ['a body over the limit', ' '.repeat(2 ** 20 + 1), 413],
  ])('for %s', async ([, body, status]) => {
    expect((await send('PUT', '/environments/demo', body)).status).toBe(status);
  });

  it('for a body over the limit that does not say its length', async () => {
    expect((await send('PUT', '/environments/demo', endless())).status).toBe(413);
  });

  it.for([
    '/environments?cursor=nonsense',
    '/audit?cursor=99999999999',
    '/environments?limit=0',
    '/environments?status=up',
  ])('for %s', async (path) => expect((await send('GET', path)).status).toBe(422));

  it('for a method that the route does not take', async () => {
    expect(await send('POST', '/environments/demo')).toMatchObject({
      status: 405,
      detail: 'This route takes GET, PUT, DELETE, and not POST.',
    });
  });

  it('for a route that does not exist', async () => {
    expect((await send('GET', '/nothing/here')).code).toBe('not_found');
  });
});
