import { Option, type Command } from 'commander';
import { INVENTORY_FORMATS, inventoryOf } from '@/lib/domain/hosts/inventory';
import type { InventoryFormat } from '@/lib/domain/hosts/inventory';
import { environmentArgument, examples, jsonOption } from '../arguments';
import { readHosts } from '../hand-off/hosts';
import { saveKeyFiles } from '../hand-off/key-files';
import { warn } from '../output/print';
import { harmless } from '../output/text';
import { remote, type Portal } from '../remote';

export function addInventory(program: Command): void {
  program
    .command('inventory')
    .summary('Print an inventory for Ansible, salt-ssh or SSH')
    .description(
      "Print an Ansible inventory, a salt-ssh roster or an SSH config. The environment's key is saved in the data folder, where they look for it.",
    )
    .addArgument(environmentArgument())
    .addOption(new Option('--format <format>').choices(INVENTORY_FORMATS).default('ansible'))
    .addOption(jsonOption('the inventory, its hosts and its key files'))
    .addHelpText(
      'after',
      examples('inventory demo >hosts.yaml', 'inventory demo --format ssh >demo.conf'),
    )
    .action(remote(printInventory));
}

async function printInventory(
  portal: Portal,
  ref: string,
  { format }: { format: InventoryFormat },
) {
  const { environment, hosts } = await readHosts(portal, ref);
  const absent = hosts.filter(({ address }) => !address).map(({ name }) => name);
  if (environment.simulated) warn('The target is simulated, so these addresses lead nowhere.');
  if (absent.length > 0) warn(harmless(`Left out, having no address now: ${absent.join(', ')}.`));
  const files = await saveKeyFiles(portal, environment.id, hosts);
  const inventory = inventoryOf(format, environment.name, hosts, files);
  portal.show({ format, inventory, hosts, files }, (safe) => safe.inventory.trimEnd());
}
