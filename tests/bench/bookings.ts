import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { allPages } from '@/lib/client/api';
import { TROUBLE_TAGS } from '@/lib/domain/template/simulated-trouble';
import { startSimulator } from '@/lib/simulator';
import { startPortal } from '../support/portal';
import { DEFAULT_BUDGET } from './launches';
import type { Figure } from './report';

const BOOKINGS = 200;
const FAILS_EVERY = 20;
/** They are all wanted at the same moment, which is the hardest case. */
const READY_IN_MS = 440_000;

const TEMPLATE = `
Resources:
  Queue: { Type: AWS::SQS::Queue }
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Statement: [{ Effect: Allow, Principal: { Service: ec2.amazonaws.com }, Action: sts:AssumeRole }]
  Profile: { Type: AWS::IAM::InstanceProfile, Properties: { Roles: [!Ref Role] } }
  Server:
    Type: AWS::EC2::Instance
    Properties: { ImageId: ami-0123456789abcdef0, InstanceType: t3.micro, IamInstanceProfile: !Ref Profile }`;

/** Has one launch in twenty fail at its last resource, retries among them, by a seeded draw. */
async function startSaboteur(simulatorUrl: string) {
  let seed = 9;
  const counts = { launches: 0, failed: 0 };
  const server = createServer(async (request, response) => {
    let body = await text(request);
    if (new URLSearchParams(body).get('Action') === 'CreateStack') {
      counts.launches++;
      seed = (seed * 48_271) % 2_147_483_647;
      if (seed % FAILS_EVERY === 0) {
        counts.failed++;
        body += `&${new URLSearchParams({ 'Tags.member.5.Key': TROUBLE_TAGS.fail, 'Tags.member.5.Value': 'Server' })}`;
      }
    }
    const { host, 'content-length': length, connection, ...headers } = request.headers;
    const answer = await fetch(simulatorUrl + request.url, {
      method: request.method,
      headers,
      body: body || undefined,
    });
    response
      .writeHead(answer.status, { 'content-type': answer.headers.get('content-type') })
      .end(await answer.text());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    counts,
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export async function measureBookings(): Promise<Figure[]> {
  const simulator = await startSimulator({ jitter: 0.2 });
  const saboteur = await startSaboteur(simulator.url);
  const portal = await startPortal();
  try {
    const { api } = portal;
    await api.putTarget({
      params: { name: 'cloud' },
      body: { region: 'us-east-1', endpoint: saboteur.url, ...DEFAULT_BUDGET },
    });
    await api.putBlueprint({
      params: { slug: 'server' },
      body: { files: { 'template.yaml': TEMPLATE } },
    });
    const readyBy = new Date(Date.now() + READY_IN_MS).toISOString();
    for (let run = 0; run < BOOKINGS; run++)
      await api.putEnvironment({
        params: { ref: `booked-${run}` },
        body: { blueprint: 'server', target: 'cloud', readyBy },
      });
    await sleep(Date.parse(readyBy) - Date.now() + 1000);

    const all = await allPages((cursor) => api.listEnvironments({ query: { cursor } }));
    const spare = all.flatMap(({ booking: { readyAt } }) =>
      readyAt ? Date.parse(readyBy) - Date.parse(readyAt) : [],
    );
    const { launches, failed } = saboteur.counts;
    const retried = all.filter(({ booking }) => booking.attempts > 1).length;
    console.log(
      `${failed} of ${launches} launches failed, and ${retried} were tried again. The closest had ${Math.min(...spare)} ms to spare.`,
    );
    return [
      {
        name: 'Bookings ready on time',
        unit: '%',
        least: 99,
        samples: [(100 * spare.filter((ms) => ms >= 0).length) / BOOKINGS],
      },
      { name: 'Ready ahead of time by', unit: 'ms', samples: spare },
    ];
  } finally {
    await portal.stop();
    saboteur.close();
    await simulator.close();
  }
}
