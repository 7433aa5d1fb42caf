import { describe, expect, it } from 'vitest';
import { startFaultProxy, rewrite } from '../support/fault-proxy';
import { HOST_SETTINGS } from '../support/host-rig';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { queueTemplate } from '../support/templates';
import { untilStatus } from '../support/until';
import { startSimulator } from '@/lib/simulator';

const portal = sharedPortal({ env: HOST_SETTINGS });

const save = (slug, text, publish?) =>
  portal.api.putBlueprint({ params: { slug }, body: { files: { 'any-name.txt': text }, publish } });

describe('the catalog', () => {
  it('starts with six starters that launch on their defaults', async () => {
    const { items } = await portal.api.listBlueprints();
    expect(items.map(({ slug }) => slug)).toEqual([
      'cassandra-cluster',
      'mcollective-demo',
      'queue-worker',
      'static-site',
      'vpc-network',
      'web-server',
    ]);
    for (const { slug } of items) {
      const { suggestedName } = await portal.api.getBlueprint({ params: { slug } });
      const launched = await portal.api.putEnvironment({
        params: { ref: suggestedName },
        body: { blueprint: slug },
      });
      expect(launched).toMatchObject({ status: 'launching', target: 'local', simulated: true });
      expect((await portal.api.getBlueprint({ params: { slug } })).suggestedName).toBe(`${slug}-2`);
    }
  });

  it('makes a version only when the files change', async () => {
    const [first, second] = [queueTemplate({ seconds: 0.1 }), queueTemplate({ seconds: 0.2 })];
    const together = await Promise.all([save('versioned', first), save('versioned', first)]);
    const later = [
      await save('versioned', second),
      await save('versioned', second),
      await save('versioned', first),
    ];
    expect([...together, ...later].map(({ version }) => version)).toEqual([1, 1, 2, 2, 3]);
    expect(later[2].hash).toBe(together[0].hash);
  });

  it('keeps an unpublished version from developers', async () => {
    const { api } = await portal.developer('developer');
    const params = { slug: 'draft' };
    await save('draft', queueTemplate({ seconds: 0.1 }), false);
    expect((await problemOf(api.getBlueprint({ params }))).status).toBe(404);
    expect((await api.listBlueprints()).items.map(({ slug }) => slug)).not.toContain('draft');

    await save('draft', queueTemplate({ seconds: 0.1 }));
    await save('draft', queueTemplate({ seconds: 0.2 }), false);
    expect((await api.getBlueprint({ params })).version).toBe(1);
    const launch = { params: { ref: 'draft' }, body: { blueprint: 'draft', version: 2 } };
    expect((await problemOf(api.putEnvironment(launch))).status).toBe(422);
    expect((await portal.api.putEnvironment(launch)).blueprint.version).toBe(2);
  });

  it('launches a template saved on Windows', async () => {
    await save(
      'windows',
      `\uFEFF${queueTemplate().replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`,
    );
    await portal.api.putEnvironment({
      params: { ref: ' Windows ' },
      body: { blueprint: 'Windows' },
    });
    expect((await untilStatus(portal.api, 'windows', 'ready')).outputs).toHaveProperty('QueueUrl');
  });

  it('asks for a bucket before a large template goes to a real target, and makes a private one', async ({
    onTestFinished,
  }) => {
    const simulator = await startSimulator();
    const proxy = await startFaultProxy(simulator.url);
    onTestFinished(() => (proxy.close(), simulator.close()));
    proxy.spoil(
      'GetCallerIdentity',
      rewrite((body) => body.replace('STACKLEASESIMULATOR', 'AIDA')),
    );
    const params = { name: 'real' };
    const target = await portal.api.putTarget({
      params,
      body: { region: 'eu-west-1', endpoint: proxy.url },
    });
    expect(target).toMatchObject({
      accountId: '123456789012',
      simulated: false,
      takesLargeTemplates: false,
    });

    await save('large', queueTemplate() + ' '.repeat(51_200));
    const launch = () =>
      portal.api.putEnvironment({
        params: { ref: 'large' },
        body: { blueprint: 'large', target: 'real' },
      });
    expect((await problemOf(launch())).findings).toMatchObject([
      { code: 'template_bucket_required' },
    ]);

    const { templateBucket } = await portal.api.createTemplateBucket({ params });
    expect(proxy.calls.map(({ action }) => action)).toContainEqual(
      expect.stringMatching(`PUT /${templateBucket}/?\\?publicAccessBlock`),
    );
    await launch();
    const { stacks } = await untilStatus(portal.api, 'large', 'ready');
    expect(stacks[0].consoleUrl).toMatch(/^https:\/\/eu-west-1\.console\.aws\.amazon\.com\//);
    expect((await problemOf(portal.api.deleteTarget({ params }))).status).toBe(409);
  });
});
