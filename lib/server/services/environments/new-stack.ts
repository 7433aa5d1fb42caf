import type { CompiledStack } from '@/lib/domain/blueprint/compile-stacks';
import { KEY_STACK } from '@/lib/domain/hosts/key-pair';
import { rootKeyOf, withinOf } from '@/lib/domain/lifecycle/nested';
import { slugify, stackNameFor } from '@/lib/domain/names';
import type { Target } from '@/lib/generated/prisma/client';
import { newId, randomText } from '@/lib/server/core/ids';
import type { Tx } from '@/lib/server/db/client';

const SUFFIX_LENGTH = 6;

/** The author's stacks come first wherever they are listed. */
export function positionAmong(all: CompiledStack[], key: string): number {
  return key === rootKeyOf(KEY_STACK) ? all.length : all.findIndex((each) => each.key === key);
}

/** Stores a stack with the name that it will have, and gives its id. */
export async function storeNewStack(
  tx: Tx,
  { id: environmentId, name, target }: { id: string; name: string; target: Target },
  { key, needs }: CompiledStack,
  columns: { revisionId: string; position: number; tags: Record<string, string>; digest?: string },
): Promise<string> {
  const id = newId('stk');
  const { accountId, region } = target;
  await tx.stack.createMany({
    data: {
      id,
      key,
      needs,
      environmentId,
      accountId,
      region,
      ...columns,
      name: await freeStackName(tx, target, name, withinOf(key)),
    },
  });
  return id;
}

/** A name is never used twice, so what an earlier stack left behind cannot clash with this one. */
async function freeStackName(
  tx: Tx,
  { accountId, region }: Target,
  environmentName: string,
  stackName: string | undefined,
): Promise<string> {
  const part = stackName ? `${slugify(stackName)}-` : '';
  for (;;) {
    const name = stackNameFor(environmentName, part + randomText(SUFFIX_LENGTH));
    if ((await tx.stack.count({ where: { accountId, region, name } })) === 0) return name;
  }
}
