import { describe, expect, it } from 'vitest';
import { awsError, hideEvents, rewrite } from '../support/fault-proxy';
import { HOST_SETTINGS } from '../support/host-rig';
import { startRig } from '../support/rig';
import { sharedPortal } from '../support/shared-portal';
import { queueTemplate } from '../support/templates';
import { chainTemplate } from '../support/troubled';
import { until } from '../support/until';

const portal = sharedPortal({ env: HOST_SETTINGS });

const statesOf = ({ spans }) => Object.fromEntries(spans.map(({ id, state }) => [id, state]));
const phasesOf = ({ spans }, id) =>
  spans.find((span) => span.id === id).segments.map(({ phase }) => phase);
const secondsOf = ({ startedAt, endedAt }) => (Date.parse(endedAt) - Date.parse(startedAt)) / 1000;
const ALL_CREATED = { Aside: 'created', First: 'created', Second: 'created' };

describe.concurrent('a timeline', () => {
  it('is forecast at first, has its critical path at the end, and outlives its environment', async ({
    onTestFinished,
  }) => {
    const rig = await startRig(portal.api, onTestFinished, { template: chainTemplate() });
    const release = rig.proxy.spoil('CreateStack', () => awsError('Throttling', 'Rate exceeded'));
    const { id, job } = await rig.launch();
    expect(job).toMatchObject({ etaSeconds: job.forecast.totalSeconds, forecast: { fraction: 0 } });
    const planned = await rig.timeline();
    expect(planned).toMatchObject({ queuePosition: 1, criticalPath: ['First', 'Second'] });
    expect(
      planned.spans.map(({ state, forecast }) => [state, forecast.to > forecast.from]),
    ).toEqual(Array(3).fill(['waiting', true]));
    await until(() => rig.proxy.callsTo('CreateStack').length > 0);
    release();

    const fractions = [];
    await until(
      rig.get,
      ({ job, status }) => fractions.push(job.forecast.fraction) && status === 'ready',
    );
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
    const listed = (await portal.api.listJobs()).items.find((each) => each.id === job.id);
    expect(listed).toMatchObject({ queuePosition: null, environment: { id } });
    expect(listed.attempts).toBeGreaterThan(1);

    await rig.tearDown();
    const [launch, teardown] = [await rig.timeline(id, 1), await rig.timeline(id)];
    expect(statesOf(launch)).toEqual(ALL_CREATED);
    expect(launch).toMatchObject({
      criticalPath: ['First', 'Second'],
      summary: expect.stringMatching(/^First → Second set the duration/),
    });
    expect(phasesOf(launch, 'First').slice(-2)).toEqual(['creating', 'stabilising']);
    expect(phasesOf(launch, 'Second')).toEqual(['waiting', 'creating']);
    expect(teardown).toMatchObject({
      job: { kind: 'teardown' },
      criticalPath: ['Second', 'First'],
    });

    const { source } = await portal.api.getSpan({
      params: { ref: id, id: 'Second' },
      query: { job: 1 },
    });
    expect(source).toMatchObject({
      file: 'template.yaml',
      line: 5,
      endLine: 10,
      text: expect.stringMatching(/^ {2}Second:[^]*Value: \*{4} }]$/),
    });
  });

  it('teaches the next forecast, but never that of a target which is not simulated', async ({
    onTestFinished,
  }) => {
    const rig = await startRig(portal.api, onTestFinished, { template: chainTemplate() });
    await rig.launch();
    await rig.until('ready');
    const forecastOn = (target) =>
      portal.api.forecastLaunch({ params: { slug: rig.name }, body: { target } });
    const learnt = await forecastOn(rig.name);
    expect(learnt.basis).toBe('blueprint');
    expect(learnt.resources.find(({ id }) => id === 'Second').seconds).toBe(
      secondsOf((await rig.timeline()).spans.at(-1)),
    );

    rig.proxy.spoil(
      'GetCallerIdentity',
      rewrite((body) => body.replace('STACKLEASESIMULATOR', 'AIDA')),
    );
    const body = { region: 'us-east-1', endpoint: rig.proxy.url };
    expect(await portal.api.putTarget({ params: { name: 'real' }, body })).toMatchObject({
      simulated: false,
    });
    expect(await forecastOn('real')).toMatchObject({ basis: 'table', seconds: 20.6 });
  });

  it.for([
    ['come twice', (body) => body.replace(/<member>.*?<\/member>/gs, '$&$&')],
    ['all have one time', (body) => body.replace(/(?<=<Timestamp>)[^<]*/g, '2026-01-01T00:00:00Z')],
    [
      'start with an unknown status',
      (body) => body.replaceAll('CREATE_IN_PROGRESS', 'CREATE_PONDERING_IN_PROGRESS'),
    ],
    [
      'are stamped by a clock that is years behind',
      (body) => body.replace(/(?<=<Timestamp>)\d{4}/g, '2016'),
    ],
  ])('is right when events %s', async ([, change], { onTestFinished }) => {
    const rig = await startRig(portal.api, onTestFinished, { template: chainTemplate() });
    rig.proxy.spoil('DescribeStackEvents', rewrite(change));
    await rig.launch();
    const { job } = await rig.until('ready');
    const timeline = await rig.timeline();
    expect(statesOf(timeline)).toEqual(ALL_CREATED);
    for (const { startedAt } of timeline.spans) expect(startedAt >= job.createdAt).toBe(true);
  });

  it('lists the resources of which no event tells', async ({ onTestFinished }) => {
    const rig = await startRig(portal.api, onTestFinished, { template: chainTemplate() });
    rig.proxy.spoil('DescribeStackEvents', hideEvents(/<ResourceType>AWS::(SQS|SNS|EC2)/));
    await rig.launch();
    await rig.until('ready');
    const timeline = await rig.timeline();
    expect(statesOf(timeline)).toEqual(ALL_CREATED);
    expect(timeline).toMatchObject({
      criticalPath: [],
      summary: null,
      stack: { segments: expect.arrayContaining([expect.objectContaining({ phase: 'creating' })]) },
    });
  });

  it('keeps the wreck with rollback off, and shows its cleanup in the retry', async ({
    onTestFinished,
  }) => {
    const rig = await startRig(portal.api, onTestFinished, { template: chainTemplate(0.1) });
    await rig.launch({}, rig.name, { rollback: false, simulateFailure: 'Second' });
    expect(await rig.until('failed')).toMatchObject({
      stacks: [{ status: 'CREATE_FAILED' }],
      job: {
        rollback: false,
        cause: { logicalId: 'Second', kind: 'simulated', file: 'template.yaml', line: 5 },
      },
    });
    expect(statesOf(await rig.timeline())).toEqual({ ...ALL_CREATED, Second: 'failed' });
    expect(rig.proxy.callsTo('CreateStack')[0].params).toMatchObject({
      OnFailure: 'DO_NOTHING',
      TemplateBody: chainTemplate(0.1),
    });

    await rig.launch();
    await rig.until('ready');
    expect(phasesOf(await rig.timeline(), 'Second')).toEqual(['cleanup', 'waiting', 'creating']);
    expect(await portal.api.getInsights({ params: { slug: rig.name } })).toMatchObject({
      simulated: true,
      versions: [{ version: 1, launches: 2, successRate: 0.5, medianSeconds: expect.any(Number) }],
      slowestResources: expect.arrayContaining([
        expect.objectContaining({ id: 'First', resourceType: 'AWS::EC2::VPC', runs: 2 }),
      ]),
      commonestCauses: [{ kind: 'simulated', resource: 'Second', count: 1, latest: { job: 1 } }],
    });
  });

  it('gives each waiting job its place in the queue', async ({ onTestFinished, expect }) => {
    const rig = await startRig(portal.api, onTestFinished, {
      template: queueTemplate(),
      target: { writesPerSecond: 0.1 },
    });
    const names = [1, 2, 3].map((number) => `${rig.name}-${number}`);
    for (const name of names) await rig.launch({}, name);
    const positions = async () =>
      (await portal.api.listJobs({ query: { status: 'active' } })).items
        .flatMap((job) => (job.target === rig.name && job.queuePosition) || [])
        .sort();
    await expect.poll(positions).toEqual([1, 2]);
  });
});
