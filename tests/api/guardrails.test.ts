import { describe, it } from 'vitest';
import { rewrite } from '../support/fault-proxy';
import { startGuardedRig } from '../support/guarded';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { until, untilStatus } from '../support/until';
import { readyPreview } from '../support/updating';

const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });

const codesOf = async (request) => (await problemOf(request)).findings?.map(({ code }) => code);

/** Sends them all at once, and gives those that started and the codes of the rest. */
async function race(count: number, send: (index: number) => Promise<{ id: string }>) {
  const outcomes = await Promise.allSettled(
    Array.from({ length: count }, (_, index) => send(index)),
  );
  return {
    started: outcomes.flatMap((each) => each.value ?? []),
    refused: outcomes.flatMap((each) =>
      each.reason ? (each.reason.problem?.findings?.[0].code ?? each.reason.message) : [],
    ),
  };
}

function hoursLeftInMonth() {
  const now = new Date();
  return (Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + 1) - Number(now)) / 3_600_000;
}

describe.concurrent('guardrails', () => {
  it.for(['maxPerPerson', 'maxPerTeam', 'maxPerTarget'])(
    'start exactly three of twenty simultaneous launches with %s of three',
    async (limit, { expect, onTestFinished }) => {
      const rig = await startGuardedRig(portal, onTestFinished, { [limit]: 3 });
      const people = [await rig.person(rig.name)];
      if (limit !== 'maxPerPerson') people.push(await rig.person(rig.name));
      const { started, refused } = await race(20, (index) =>
        people[index % people.length].put(`env-${index}`),
      );
      expect(started).toHaveLength(3);
      expect(refused).toEqual(Array(17).fill(expect.stringMatching(/^guardrail_max_per_/)));
      for (const { id } of started) await untilStatus(portal.api, id, 'ready');
      expect(await rig.stacksEver()).toHaveLength(3);

      await portal.api.deleteEnvironment({ params: { ref: started[0].id } });
      expect(await people[0].put('next')).toMatchObject({ status: 'launching' });
    },
  );

  it('judge the form, the launch, the update and the extension alike', async ({
    expect,
    onTestFinished,
  }) => {
    const rig = await startGuardedRig(portal, onTestFinished, {
      instanceSizes: ['t3.*'],
      longestLease: '2 hours',
      note: 'Ask in #platform.',
    });
    const { api, put } = rig.developer;
    const big = { Size: 'm5.large' };
    const form = await api.checkAdmission({
      body: { action: 'launch', blueprint: rig.name, target: rig.name, inputs: big, ttl: '3h' },
    });
    const refusal = await problemOf(put('big', big, { ttl: '3h' }));
    expect(form).toMatchObject({
      outcome: 'refused',
      findings: refusal.findings,
      longestLeaseSeconds: 7200,
    });
    expect(refusal.findings).toMatchObject([
      {
        input: 'Size',
        message: `The guardrail ${rig.name} allows only the instance size t3.*, and Server is m5.large. An admin can change that guardrail. Ask in #platform.`,
      },
      { code: 'guardrail_longest_lease', field: 'ttl' },
    ]);

    // The blueprint's default of a day is cut to what is allowed.
    const { id, expiresAt, createdAt } = await put('small');
    expect(Date.parse(expiresAt) - Date.parse(createdAt)).toBeCloseTo(7_200_000, -5);
    await untilStatus(api, id, 'ready');
    const params = { ref: id };
    const preview = (inputs) =>
      api.createPreview({ params, body: { blueprint: rig.name, inputs } });
    expect(await codesOf(put(id, big))).toEqual(['guardrail_instance_sizes']);
    expect(await codesOf(preview(big))).toEqual(['guardrail_instance_sizes']);
    expect(await codesOf(api.putLease({ params, body: { ttl: '3h' } }))).toEqual([
      'guardrail_longest_lease',
    ]);
    const bulk = await api.cleanUp({ body: { action: 'extend', ttl: '3h', environments: [id] } });
    expect(bulk.items[0].skipped).toContain('a lease of at most 2h');

    // A rule that comes between a preview and its yes holds too.
    const seen = await readyPreview(api, id, (await preview({ Size: 't3.small' })).id);
    await rig.guard({ instanceSizes: ['t3.nano'] });
    const applying = api.applyPreview({
      params: { ...params, id: seen.id },
      body: { fingerprint: seen.fingerprint },
    });
    expect(await codesOf(applying)).toEqual(['guardrail_instance_sizes']);
    expect(await codesOf(api.rebuild({ params }))).toEqual(['guardrail_instance_sizes']);
    expect(await codesOf(api.putLease({ params, body: { ttl: '3h' } }))).toEqual([
      'guardrail_instance_sizes',
    ]);
    await api.putLease({ params, body: { ttl: '1h' } });
    expect((await api.getEnvironment({ params })).job.number).toBe(1);
  });

  it("cover only their teams' members, and a hand-over to one", async ({
    expect,
    onTestFinished,
  }) => {
    const rig = await startGuardedRig(portal, onTestFinished);
    const member = await rig.person(rig.name);
    await rig.guard({ teams: [rig.name], maxPerPerson: 1 });
    const [{ id }, , own] = await Promise.all([
      rig.developer.put('one'),
      rig.developer.put('two'),
      member.put('own'),
    ]);
    expect(await codesOf(member.put('more'))).toEqual(['guardrail_max_per_person']);
    const handing = rig.developer.api.handOver({
      params: { ref: id },
      body: { owner: member.email },
    });
    expect(await codesOf(handing)).toEqual(['guardrail_max_per_person']);
    const leaving = member.api.handOver({
      params: { ref: own.id },
      body: { owner: rig.developer.email },
    });
    expect(await codesOf(leaving)).toEqual(['guardrail_hand_over']);
  });

  it('let simultaneous launches use up a budget only once', async ({ expect, onTestFinished }) => {
    const rig = await startGuardedRig(portal, onTestFinished);
    const { api, put } = rig.developer;
    const dear = { Size: 'm5.4xlarge' };
    const { hourly } = await api.estimateLaunch({
      params: { slug: rig.name },
      body: { target: rig.name, inputs: dear },
    });
    // A lease is counted up to the month's end, and in its last minutes the sums change too fast.
    const hours = Math.min(1, await until(hoursLeftInMonth, (left) => left > 1 / 40, 1000));
    await rig.guard({ monthlyBudget: hourly * hours * 2.5 });
    const { started, refused } = await race(6, (index) => put(`env-${index}`, dear, { ttl: '1h' }));
    expect([started.length, refused]).toEqual([2, Array(4).fill('guardrail_monthly_budget')]);
    expect(await codesOf(put('odd', { Size: 'zz9.plural' }, { ttl: '1h' }))).toContain(
      'guardrail_unevaluated',
    );
  });

  it.for([
    ['VPC', 'CidrBlock: 10.9.0.0/16', 4, 'guardrail_vpc_headroom'],
    ['EIP', 'Domain: vpc', 5, 'guardrail_elastic_ip_headroom'],
  ])(
    "count each %s in flight against AWS's quota",
    async ([type, properties, room, code], { expect, onTestFinished }) => {
      const rig = await startGuardedRig(portal, onTestFinished, undefined, {
        template: `Resources:\n  It: { Type: AWS::EC2::${type}, Properties: { ${properties} } }`,
        prepare: (proxy) =>
          proxy.spoil(
            'GetServiceQuota',
            rewrite((body) => body.replace(/"Value":\d+/, '"Value":5')),
          ),
      });
      const { put, api } = rig.developer;
      const { started, refused } = await race(8, (index) => put(`env-${index}`));
      expect([started.length, refused]).toEqual([room, Array(8 - room).fill(code)]);
      for (const { id } of started) await untilStatus(api, id, 'ready');
      const form = await api.checkAdmission({
        body: { action: 'launch', blueprint: rig.name, target: rig.name },
      });
      expect(form.findings).toMatchObject([
        { code, message: expect.stringContaining('of the 5 that AWS allows') },
      ]);
    },
  );

  it.for([
    [{}, 'effect', 'Set a limit'],
    [{ targets: ['lokal'], maxPerPerson: 1 }, 'targets', 'Did you mean local?'],
    [{ resourceTypes: ['bucket'] }, 'resourceTypes', 'AWS::S3::Bucket'],
    [{ monthlyBudget: '2.500' }, 'monthlyBudget', 'never thousands'],
    [{ longestLease: '3' }, 'longestLease', 'with its unit'],
  ])('refuse the rule %j', async ([body, field, words], { expect }) => {
    const { findings } = await problemOf(
      portal.api.putGuardrail({ params: { name: 'wrong' }, body }),
    );
    expect(findings).toMatchObject([{ field, message: expect.stringContaining(words) }]);
  });
});
