import { describe, it } from 'vitest';
import { SIZED, startGuardedRig } from '../support/guarded';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { until, untilStatus } from '../support/until';

const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });

const BIG = { Size: 'm5.large' };
const about = ({ approvals: [{ id }] }, body = {}) => ({ params: { id }, body });

/** Anything but a t3 for up to 4 h needs a yes from the rig's team. */
async function startAskingRig(onFinished, options?) {
  const rig = await startGuardedRig(portal, onFinished, undefined, options);
  const approver = await rig.person(rig.name);
  await rig.guard({
    instanceSizes: ['t3.*'],
    longestLease: '4h',
    effect: 'approval',
    approvers: [rig.name],
  });
  return { ...rig, approver, ...rig.developer, name: rig.name };
}

describe.concurrent('approvals', () => {
  it('hold a launch until someone else says yes to what they were shown', async ({
    expect,
    onTestFinished,
  }) => {
    const { put, api, approver, ...rig } = await startAskingRig(onTestFinished);
    const inputs = { ...BIG, Password: 'a-secret-of-mine' };
    const first = await put('demo', inputs, { ttl: '1h', reason: 'A load test' });
    const params = { ref: first.id };
    expect(first).toMatchObject({
      status: 'pending_approval',
      change: 'requested',
      expiresAt: null,
      stacks: [],
      job: { status: 'queued' },
    });
    expect((await put('demo', inputs, { ttl: '1h' })).approvals).toEqual(first.approvals);
    expect((await approver.api.listNotifications()).items).toMatchObject([
      { kind: 'approval', text: expect.stringContaining('A load test') },
    ]);
    for (const read of [
      'getTimeline',
      'listEvents',
      'listTemplates',
      'listHosts',
      'listSteps',
      'previewTeardown',
      'listSecrets',
    ])
      await api[read]({ params });
    expect((await problemOf(api.putLease({ params, body: { ttl: '2h' } }))).status).toBe(409);

    const changed = await put('demo', { Password: 'another-secret' }, { ttl: '1h' });
    expect((await problemOf(approver.api.approve(about(first)))).detail).toContain(
      'A changed request',
    );
    const shown = await approver.api.getApproval(about(changed));
    expect(shown).toMatchObject({
      ...{ canDecide: true, seesEnvironment: false, leaseSeconds: 3600 },
      resources: [{ path: 'Server', sizes: ['m5.large'] }],
      files: [{ body: expect.stringContaining('AWS::EC2::Instance') }],
      estimate: { unpriced: 0, lines: [{ resource: 'Server' }] },
    });
    expect(shown.hourly).toBeGreaterThan(0.05);
    expect(JSON.stringify(shown)).not.toMatch(/another-secret|a-secret-of-mine/);
    expect(await rig.stacksEver()).toEqual([]);

    await portal.sql(
      `UPDATE "Environment" SET "createdAt" = now() - interval '2 days' WHERE id = '${first.id}'`,
    );
    const yeses = await Promise.allSettled(
      [approver.api, portal.api].map((each) => each.approve(about(changed))),
    );
    expect(yeses.map((each) => each.value?.status ?? each.reason.problem.status).sort()).toEqual([
      409,
      'approved',
    ]);
    const ready = await untilStatus(api, first.id, 'ready');
    expect(ready).toMatchObject({ inputs: { ...BIG, Password: '****' }, job: { number: 1 } });
    expect(Date.parse(ready.expiresAt) - Date.parse(ready.job.createdAt)).toBeCloseTo(
      3_600_000,
      -5,
    );
    expect(await api.revealSecret({ params, body: { name: 'Password' } })).toMatchObject({
      value: 'another-secret',
    });
    expect(await rig.stacksEver()).toHaveLength(1);
  });

  it('take a later reason, lead to their successor, and end with their grounds', async ({
    expect,
    onTestFinished,
  }) => {
    const { put, approver, ...rig } = await startAskingRig(onTestFinished);
    const first = await put('demo', BIG);
    const explained = await put('demo', BIG, { reason: 'For Monday' });
    expect(explained.approvals).toMatchObject([
      { id: first.approvals[0].id, reason: 'For Monday' },
    ]);
    const changed = await put('demo', { Size: 'm5.xlarge' });
    expect((await approver.api.getApproval(about(first))).replacedBy).toBe(changed.approvals[0].id);
    expect((await approver.api.getApproval(about(changed))).earlier).toMatchObject({
      id: first.approvals[0].id,
      differences: [
        { label: 'Size', before: 'm5.large', after: 'm5.xlarge' },
        { label: 'Estimated cost' },
        { label: 'Reason', before: 'For Monday' },
      ],
    });
    const { items } = await approver.api.listNotifications();
    expect(items.filter(({ read }) => !read)).toHaveLength(1);

    const leaver = await rig.person();
    const orphan = await leaver.put('orphan', BIG);
    await portal.api.removePerson({ params: { email: leaver.email } });
    expect(await approver.api.getApproval(about(orphan))).toMatchObject({ status: 'withdrawn' });

    await rig.guard({ instanceSizes: ['m5.*'] });
    expect(await put('demo', { Size: 'm5.xlarge' })).toMatchObject({ status: 'launching' });
  });

  it('let nobody decide their own, not even through a service account', async ({
    expect,
    onTestFinished,
  }) => {
    const rig = await startAskingRig(onTestFinished);
    const { approver, name } = rig;
    const own = await approver.put('own', BIG);
    expect((await problemOf(approver.api.approve(about(own)))).detail).toContain(
      'Nobody decides their own',
    );

    await portal.api.putServiceAccount({
      params: { name },
      body: { role: 'admin', contact: approver.email },
    });
    const robot = portal.apiAs((await portal.api.createToken({ params: { name } })).token);
    const robots = await robot.putEnvironment({
      params: { ref: 'robot' },
      body: { blueprint: name, target: name, inputs: BIG },
    });
    expect((await problemOf(approver.api.approve(about(robots)))).status).toBe(403);
    expect((await problemOf(robot.approve(about(own)))).detail).toContain('Only a person');

    await rig.guard({ effect: 'approval' });
    expect((await problemOf(rig.launch())).findings).toMatchObject([
      { code: 'guardrail_no_approver' },
    ]);
  });

  it("need each rule's yes, and judge again at the last", async ({ expect, onTestFinished }) => {
    const { put, approver, ...rig } = await startAskingRig(onTestFinished);
    await rig.guard({ effect: 'approval' }, '-all');
    const asked = await put('demo', BIG);
    expect(await approver.api.approve(about(asked))).toMatchObject({
      ...{ status: 'pending', canDecide: false },
      needs: [{ approvedBy: { id: approver.id } }, { approvedBy: null }],
    });
    await rig.guard({ resourceTypes: ['!AWS::EC2::*'] }, '-none');
    expect((await problemOf(portal.api.approve(about(asked)))).detail).toContain(
      `${rig.name}-none`,
    );
    await portal.api.removeGuardrail({ params: { name: `${rig.name}-none` } });
    expect(await portal.api.approve(about(asked))).toMatchObject({ status: 'approved' });
    await untilStatus(portal.api, asked.id, 'ready');
  });

  it('free the name and the quota after a no, a withdrawal, a teardown or a week', async ({
    expect,
    onTestFinished,
  }) => {
    const { put, api, approver, ...rig } = await startAskingRig(onTestFinished);
    await rig.guard({ maxPerPerson: 1 }, '-one');
    const endings = [
      ['rejected', (asked) => approver.api.reject(about(asked, { comment: 'Too big' }))],
      ['withdrawn', (asked) => api.withdraw({ params: about(asked).params })],
      ['withdrawn', ({ id }) => api.deleteEnvironment({ params: { ref: id } })],
      [
        'lapsed',
        ({ id }) =>
          portal.sql(`UPDATE "Approval" SET "lapsesAt" = now() WHERE "environmentId" = '${id}'`),
      ],
    ];
    for (const [status, end] of endings) {
      const asked = await put('demo', BIG);
      expect((await problemOf(put('other'))).findings).toMatchObject([
        { code: 'guardrail_max_per_person' },
      ]);
      await end(asked);
      expect(await rig.reaches('deleted', asked.id)).toMatchObject({
        approvals: [{ status }],
        receipt: { resources: [] },
      });
      await api.getTimeline({ params: { ref: asked.id } });
    }
    expect((await api.listNotifications()).items.map(({ text }) => text)).toContain('Too big');
    expect(await rig.stacksEver()).toEqual([]);
  });

  it('leave an environment as it is until its update or extension has a yes', async ({
    expect,
    onTestFinished,
  }) => {
    const { put, api, approver, ...rig } = await startAskingRig(onTestFinished);
    const { id, expiresAt } = await put('demo');
    await untilStatus(api, id, 'ready');
    const params = { ref: id };

    const longer = await api.putLease({ params, body: { ttl: '1d' } });
    expect(longer).toMatchObject({
      expiresAt,
      approvals: [{ kind: 'extend', leaseSeconds: 86_400 }],
    });
    const bigger = await put(id, BIG, { allowReplacement: true });
    expect(bigger).toMatchObject({ status: 'ready', change: 'requested', inputs: {} });
    expect((await put(id, BIG)).approvals[0].id).toBe(bigger.approvals[0].id);
    const shown = await until(
      () => approver.api.getApproval(about(bigger)),
      ({ preview }) => preview.status === 'ready',
    );
    expect(shown).toMatchObject({
      mayReplace: true,
      preview: { changes: [{ logicalId: 'Server' }] },
    });
    await approver.api.approve(about(bigger));
    expect(await untilStatus(api, id, 'ready')).toMatchObject({ inputs: BIG, expiresAt });

    // What would be extended has become dearer since it was asked for.
    expect((await problemOf(approver.api.approve(about(longer)))).detail).toContain(
      'asked for anew',
    );
    const [anew] = (await approver.api.listApprovals({ query: { status: 'pending' } })).items;
    expect(anew.hourly).toBeGreaterThan(longer.approvals[0].hourly);
    await approver.api.approve({ params: { id: anew.id }, body: {} });
    expect(Date.parse((await rig.get(id)).expiresAt) - Date.now()).toBeCloseTo(86_400_000, -6);
  });

  it('cover a retry of what has failed, but not a changed relaunch', async ({
    expect,
    onTestFinished,
  }) => {
    const { put, api, approver } = await startAskingRig(onTestFinished);
    const asked = await put('demo', { ...BIG, Mode: 'fail' });
    await approver.api.approve(about(asked));
    await untilStatus(api, asked.id, 'failed');
    expect(await put('demo')).toMatchObject({ change: 'created' });
    await untilStatus(api, asked.id, 'failed');

    const refused = await put('demo', { Size: 'm5.xlarge' });
    await approver.api.reject(about(refused));
    const mended = await put('demo', { Mode: 'work' });
    expect(mended).toMatchObject({ status: 'failed', change: 'requested' });
    await approver.api.approve(about(mended));
    expect(await untilStatus(api, asked.id, 'ready')).toMatchObject({
      inputs: { ...BIG, Mode: 'work' },
    });
  });

  it('ask anew where a hand-over changes what would run', async ({ expect, onTestFinished }) => {
    const template = `
Parameters: { Label: { Type: String } }
Resources:
  Topic: { Type: AWS::SNS::Topic, Properties: { DisplayName: !Ref Label } }`;
    const manifest =
      'stacks: { main: { template: template.yaml, parameters: { Label: "{{ environment.name }}" } } }';
    const files = { 'template.yaml': template, 'blueprint.yaml': manifest };
    const { approver, put, api, email, ...rig } = await startAskingRig(onTestFinished, { files });
    const asked = await put('demo', {}, { ttl: '1d' });
    const heir = await rig.person();
    const params = { ref: asked.id };
    await api.handOver({ params, body: { owner: heir.email, name: 'renamed' } });
    expect((await problemOf(approver.api.approve(about(asked)))).detail).toContain(
      'no longer manages',
    );
    await heir.api.putShare({ params: { ...params, who: email }, body: { level: 'manage' } });
    expect((await problemOf(approver.api.approve(about(asked)))).detail).toContain(
      'asked for anew',
    );
    await approver.api.approve(about(await rig.get(asked.id)));
    await untilStatus(portal.api, asked.id, 'ready');
  });
});

describe.concurrent('no way round a yes leads through', () => {
  it('changing a request that waits for its place in a quota', async ({
    expect,
    onTestFinished,
  }) => {
    const { developer } = await startGuardedRig(portal, onTestFinished, {
      maxPerPerson: 0,
      effect: 'approval',
    });
    await developer.put('demo');
    expect(await developer.put('demo', {}, { ttl: '2h' })).toMatchObject({
      status: 'pending_approval',
    });
  });

  it('extending beside an update, or taking it back', async ({ expect, onTestFinished }) => {
    const { put, api, approver, ...rig } = await startAskingRig(onTestFinished);
    const { id } = await put('demo', {}, { ttl: '1h' });
    await untilStatus(api, id, 'ready');
    const asked = await put(id, BIG);
    await api.putLease({ params: { ref: id }, body: { ttl: '4h' } });
    const shown = await until(
      () => approver.api.getApproval(about(asked)),
      ({ preview }) => preview.status === 'ready',
    );
    expect(shown.leaseSeconds).toBeCloseTo(4 * 3600, -3);
    expect((await problemOf(approver.api.approve(about(asked)))).detail).toContain(
      'asked for anew',
    );
    const anew = await approver.api.getApproval(about(await rig.get(id)));
    expect(anew.leaseSeconds).toBeCloseTo(4 * 3600, -3);
    expect(anew.earlier.differences).toMatchObject([{ label: 'Lease' }]);
    expect(await put(id, { Size: 't3.micro' })).toMatchObject({
      change: 'unchanged',
      approvals: [{ status: 'withdrawn' }],
    });

    await rig.guard({ maxLeaseCost: 1 });
    rig.proxy.spoil('ExecuteChangeSet', () => 'drop');
    await put(id, BIG, { allowReplacement: true });
    const refusal = await problemOf(api.putLease({ params: { ref: id }, body: { ttl: '1d' } }));
    expect(refusal.findings).toMatchObject([{ code: 'guardrail_max_lease_cost' }]);
  });

  it('a step that is run again while a relaunch waits', async ({ expect, onTestFinished }) => {
    const files = {
      'template.yaml': SIZED,
      'blueprint.yaml': 'ready: { host: example.invalid, port: 80 }',
    };
    const { put, api, approver } = await startAskingRig(onTestFinished, { files });
    const { id } = await put('demo', {}, { simulateFailure: 'probe-1' });
    await untilStatus(api, id, 'failed');
    const asked = await put('demo', BIG);
    await api.rerunStep({ params: { ref: id } });
    expect((await problemOf(approver.api.approve(about(asked)))).detail).toContain('run again');
  });
});
