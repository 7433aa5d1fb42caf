import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { startSimulator } from '@/lib/simulator';
import { startReceiver } from '../support/receivers';
import { sharedPortal } from '../support/shared-portal';
import { LEAVER, queueTemplate, SERVER } from '../support/templates';
import { untilStatus } from '../support/until';
import { CHANGEABLE } from '../support/updating';
import { castOf, shareWithCast } from './matrix';

const LOGIN_TEMPLATE = `
Parameters:
  Password: { Type: String, NoEcho: true }
  Vpc: { Type: AWS::EC2::VPC::Id, Default: vpc-0123456789abcdef0 }
Resources:
  Queue: { Type: AWS::SQS::Queue }
`;

function commitBlueprint(repository, slug) {
  mkdirSync(join(repository, slug));
  writeFileSync(join(repository, slug, 'template.json'), queueTemplate());
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  for (const words of [
    ['init', '-q'],
    ['add', '.'],
    [...author, 'commit', '-qm', 'Add a queue'],
  ])
    execFileSync('git', words, { cwd: repository });
}

/** What the cases act on. Its ids are filled in before the file's first test. */
export async function setScene() {
  const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });
  const receiver = await startReceiver();
  afterAll(receiver.close);
  const simulator = await startSimulator();
  afterAll(() => simulator.close());

  const files = { 'template.json': queueTemplate() };
  const environment = { params: { ref: '' } };
  const login = { params: { ref: '' } };
  const repository = mkdtempSync(join(tmpdir(), 'stacklease-source-'));
  afterAll(() => rmSync(repository, { recursive: true }));
  const server = { params: { ref: '' } };
  const probed = { params: { ref: '' } };
  const changing = { params: { ref: '' } };
  const cast = castOf(portal);
  const scene = {
    ...{ portal, cast, simulator, receiver, repository, files },
    ...{ environment, login, server, probed, changing },
    queue: { params: { slug: 'queue' } },
    local: { params: { name: 'local' } },
  };

  async function launchShared(slug, files, more = {}) {
    await portal.api.putBlueprint({ params: { slug }, body: { files } });
    const { id } = await cast.owner.api.putEnvironment({
      params: { ref: slug },
      body: { blueprint: slug, ...more },
    });
    await shareWithCast(cast, id);
    return id;
  }

  async function launchUntil(status, ...launch) {
    return (await untilStatus(portal.api, await launchShared(...launch), status)).id;
  }

  const launchReady = (slug, template) => launchUntil('ready', slug, { 'template.yaml': template });

  beforeAll(async () => {
    commitBlueprint(repository, 'new');
    const withProbe = { ...files, 'blueprint.yaml': 'ready: { host: example.invalid, port: 80 }' };
    [
      environment.params.ref,
      login.params.ref,
      scene.hanging,
      server.params.ref,
      probed.params.ref,
      changing.params.ref,
      scene.spent,
    ] = await Promise.all([
      launchShared('queue', files),
      launchShared(
        'login',
        { 'template.yaml': LOGIN_TEMPLATE },
        { inputs: { Password: 'correct-horse' } },
      ),
      launchShared('slow', { 'template.json': queueTemplate({ seconds: 600 }) }),
      launchReady('server', SERVER),
      launchUntil('failed', 'probed', withProbe, { simulateFailure: 'probe-1' }),
      launchReady('changing', CHANGEABLE),
      launchReady('leaver', LEAVER),
    ]);
    await portal.api.deleteEnvironment({ params: { ref: scene.spent } });
    await untilStatus(portal.api, scene.spent, 'deleted');
    [scene.leftover] = (await portal.api.listLeftovers()).items;
    scene.token = await cast.owner.api.issueToken({ body: { name: 'first' } });
  });

  return scene;
}
