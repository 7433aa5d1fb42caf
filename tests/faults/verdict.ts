import { isDeepStrictEqual } from 'node:util';
import { paginateDescribeStackEvents, paginateListStacks } from '@aws-sdk/client-cloudformation';
import { TAG_KEYS } from '@/lib/domain/lifecycle/stack';
import type { Story } from './users';

async function all(pages, key) {
  const items = [];
  for await (const page of pages) items.push(...page[key]);
  return items;
}

/** Holds what users asked for, the database and the cloud against each other, and gives all that differs. */
export async function faultsIn(stories: Story[], { api, sql, aws, strangers }): Promise<string[]> {
  const summaries = await all(paginateListStacks({ client: aws }, {}), 'StackSummaries');
  const stacks = [];
  for (const { StackId } of summaries)
    stacks.push((await aws.describeStacks({ StackName: StackId })).Stacks[0]);
  const ownerOf = ({ Tags = [] }) => Tags.find(({ Key }) => Key === TAG_KEYS.environment)?.Value;
  const faults = [];

  for (const [name, id] of strangers) {
    const { StackStatus } = stacks.find(({ StackId }) => StackId === id);
    if (StackStatus !== 'CREATE_COMPLETE')
      faults.push(`The stranger's stack ${name} is ${StackStatus}.`);
    if ((await sql(`SELECT FROM "Stack" WHERE arn = '${id}'`)).length > 0)
      faults.push(`The stranger's stack ${name} was taken for ours.`);
  }
  for (const stack of stacks) {
    const isKnown =
      strangers.has(stack.StackName) || stories.some(({ id }) => id === ownerOf(stack));
    if (!isKnown) faults.push(`The stack ${stack.StackName} is nobody's.`);
  }
  for (const story of stories) {
    const own = stacks.filter((stack) => story.id && ownerOf(stack) === story.id);
    const found = story.id ? await faultsOf(story, own, { api, sql, aws }) : [];
    faults.push(...[...story.complaints, ...found].map((fault) => `${story.name}: ${fault}.`));
  }
  return faults;
}

async function faultsOf(
  { id, ends, delay, streamed }: Story,
  stacks,
  { api, sql, aws },
): Promise<string[]> {
  const {
    status,
    outputs,
    job,
    lastEventId,
    stacks: [shown],
  } = await api.getEnvironment({ params: { ref: id } });
  const [stack] = stacks;
  const rows = await sql(
    `SELECT id, "awsEventId" FROM "Event" WHERE "environmentId" = '${id}' ORDER BY id`,
  );
  const told = stack
    ? await all(
        paginateDescribeStackEvents({ client: aws }, { StackName: stack.StackId }),
        'StackEvents',
      )
    : [];
  const inOrder = Array.from({ length: lastEventId }, (_, index) => index + 1);
  const stored = rows.flatMap(({ awsEventId }) => awsEventId ?? []);
  const isUp = /^(CREATE|UPDATE)_COMPLETE$/.test(stack?.StackStatus);
  const checks = {
    [`it is ${status}, not ${ends}`]: status === ends,
    [`its ${job.kind} is still ${job.status}`]: job.finishedAt !== null,
    [`it has ${stacks.length} stacks`]: stacks.length <= 1,
    'its stack has leaked':
      ends !== 'deleted' || stacks.every(({ StackStatus }) => StackStatus === 'DELETE_COMPLETE'),
    [`its stack should be up, and is ${stack?.StackStatus}`]: ends !== 'ready' || isUp,
    [`its stack is shown as ${shown.status}, and is ${stack?.StackStatus}`]:
      (stack?.StackStatus ?? null) === shown.status,
    [`its input is ${stack?.Outputs?.[0]?.OutputValue} at AWS and ${outputs.Delay} here, not ${delay}`]:
      ends !== 'ready' ||
      [stack?.Outputs?.[0]?.OutputValue, outputs.Delay].every((value) => value === `${delay}`),
    [`${stored.length} events are stored of AWS's ${told.length}, or others`]: isDeepStrictEqual(
      stored,
      told.map(({ EventId }) => EventId).reverse(),
    ),
    'its events are not numbered in order': isDeepStrictEqual(
      rows.map((row) => row.id),
      inOrder,
    ),
    [`its stream gave the events ${streamed} of ${lastEventId}`]: isDeepStrictEqual(
      streamed,
      inOrder,
    ),
  };
  return Object.keys(checks).filter((fault) => !checks[fault]);
}
