import type { Command } from 'commander';
import { allPages } from '@/lib/client/api';
import type { Leftover } from '@/lib/contracts/teardown';
import { examples, subcommandsOf } from '../arguments';
import { targetLabel } from '../output/environment';
import { table } from '../output/layout';
import { color } from '../output/print';
import { ago } from '../output/time';
import { refusal } from '../problems';
import { addConfirmation, goAhead } from '../prompts';
import { remote, type Portal } from '../remote';

export function addLeftover(program: Command): void {
  const leftover = program
    .command('leftover')
    .description('See and delete what has outlived a teardown')
    .addHelpText('after', examples('leftover list', 'leftover delete /aws/lambda/demo-worker'));
  const onOne = subcommandsOf(leftover, '<id>', 'its id, or its name at AWS');

  leftover
    .command('list', { isDefault: true })
    .description('List the leftovers that you may see')
    .action(remote(async (portal) => portal.show(await listAll(portal), describeAll)));

  onOne('check', 'Ask AWS whether it is still there').action(
    remote(async (portal, ref: string) => {
      const { id } = await find(portal, ref);
      portal.show(
        await portal.api.checkLeftover({ params: { id } }),
        (found) => `${found.physicalId}: ${stateOf(found)}`,
      );
    }),
  );

  onOne('dismiss', 'Take it off the list, and leave it at AWS').action(
    remote(async (portal, ref: string) => {
      const { id } = await find(portal, ref);
      portal.show(
        await portal.api.dismissLeftover({ params: { id } }),
        (gone) => `Dismissed ${gone.physicalId}. It stays at AWS.`,
      );
    }),
  );

  addConfirmation(
    onOne('delete', 'Delete a snapshot, a log group, or a bucket with all that is in it'),
    'delete it',
  ).action(
    remote(async (portal, ref: string, { yes }: { yes?: boolean }) => {
      const found = await find(portal, ref);
      const { id, physicalId, resourceType } = found;
      const question = `Delete the ${resourceType} ${physicalId} on ${targetLabel(found)}, with its data? This cannot be undone.`;
      if (!yes && found.removable && !(await goAhead(question, 'Nothing was deleted.'))) return;
      const started = await portal.api.removeLeftover({
        params: { id },
        body: { confirm: physicalId },
      });
      portal.show(
        started,
        (safe) => `Deleting ${safe.physicalId}. It leaves the list once AWS shows that it is gone.`,
      );
    }),
  );
}

function listAll({ api }: Portal): Promise<Leftover[]> {
  return allPages((cursor) => api.listLeftovers({ query: { cursor } }));
}

async function find(portal: Portal, ref: string): Promise<Leftover> {
  const [found, another] = (await listAll(portal)).filter(
    ({ id, physicalId }) => id === ref || physicalId === ref,
  );
  if (!found) throw refusal('not_found', `There is no leftover ${ref}.`);
  if (another) throw refusal('conflict', `Several leftovers are called ${ref}, so give its id.`);
  return found;
}

function stateOf({ outcome, verified, removing, removalError }: Leftover): string {
  if (removing) return 'being deleted';
  if (removalError) return color.red(`not deleted: ${removalError}`);
  return verified ? outcome : `${outcome}, not checked`;
}

function describeAll(leftovers: Leftover[]) {
  if (leftovers.length === 0) return 'No leftovers.';
  return table(leftovers, {
    name: ({ physicalId }) => physicalId,
    type: ({ resourceType }) => resourceType,
    environment: ({ environment }) => environment.name,
    target: targetLabel,
    owner: ({ owner }) => owner.name,
    left: ({ leftAt }) => ago(leftAt),
    id: ({ id }) => id,
    state: stateOf,
  });
}
