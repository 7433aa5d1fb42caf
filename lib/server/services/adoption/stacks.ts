import type { z } from 'zod';
import type { ExistingStack, stackQuerySchema } from '@/lib/contracts/adoption';
import type { Page } from '@/lib/contracts/common';
import { isDeployed, TAG_KEYS } from '@/lib/domain/lifecycle/stack';
import { isInProgress, STUCK_STATUS } from '@/lib/domain/lifecycle/stack-status';
import { slugify } from '@/lib/domain/names';
import type { Target } from '@/lib/generated/prisma/client';
import type { StackDescription } from '@/lib/server/aws/types';
import type { Tx } from '@/lib/server/db/client';
import { unreadable } from '../choices/unreadable';
import { requireAdmin, type Context } from '../context';
import { readPage } from '../paging';
import { noSuchTarget } from '../targets/refusals';
import { findTarget } from '../targets/rows';

/** What is in an account is nobody's in the portal yet, so only admins see it. */
export async function adminsTarget(context: Context, name: string, toDo: string): Promise<Target> {
  requireAdmin(context, toDo);
  const target = await findTarget(context.db, name);
  if (!target) throw noSuchTarget(name);
  return target;
}

export async function listStacks(
  context: Context,
  targetName: string,
  query: z.output<typeof stackQuerySchema> = {},
): Promise<Page<ExistingStack>> {
  const target = await adminsTarget(context, targetName, "list a target's stacks");
  const { cursor = '', search = '' } = query;
  const found: StackDescription[] = [];
  try {
    for await (const stack of context.aws.cloudOf(target).describeAllStacks()) {
      const fits = stack.name > cursor && stack.name.toLowerCase().includes(search.toLowerCase());
      if (fits && stack.status !== 'DELETE_COMPLETE') found.push(stack);
    }
  } catch (error) {
    unreadable('cloudformation:DescribeStacks and ListStacks')(error);
  }
  found.sort((one, other) => (one.name < other.name ? -1 : 1));
  return readPage(query, {
    rows: (take) => judgeStacks(context.db, context, target, found.slice(0, take)),
    cursorOf: ({ name }) => name,
    view: (stack) => stack,
  });
}

export async function judgeStacks(
  tx: Tx,
  { installation }: Context,
  { accountId, region }: Target,
  stacks: StackDescription[],
): Promise<ExistingStack[]> {
  // By name, since a launch may have yet to learn its stack's id.
  const held = await tx.stack.findMany({
    where: { accountId, region, goneAt: null, name: { in: stacks.map(({ name }) => name) } },
    select: { name: true, environment: { select: { id: true, name: true } } },
  });
  return stacks.map((stack) => {
    const { name, arn, status, description, createdAt, updatedAt, tags } = stack;
    const environment = held.find((each) => each.name === name)?.environment ?? null;
    return {
      name,
      status,
      description,
      environment,
      stackId: arn,
      createdAt: createdAt.toISOString(),
      updatedAt: updatedAt?.toISOString() ?? null,
      obstacle: obstacleTo(stack, environment),
      foreign: (tags[TAG_KEYS.installation] ?? installation.id) !== installation.id,
      suggestedName: slugify(name),
    };
  });
}

function obstacleTo(
  { status, isNested }: StackDescription,
  environment: { name: string } | null,
): string | null {
  if (isNested) return 'It is nested in another stack, and can be adopted only with that.';
  if (environment) return `It belongs to the environment ${environment.name}.`;
  if (status === 'REVIEW_IN_PROGRESS')
    return 'It holds only a change set that was never run, and no resources.';
  if (isInProgress(status)) return `It is busy (${status}), so try again once that has ended.`;
  if (isDeployed(status) && (status.endsWith('_COMPLETE') || status === STUCK_STATUS)) return null;
  return `It is in ${status}, and only a stack that is up can be adopted.`;
}
