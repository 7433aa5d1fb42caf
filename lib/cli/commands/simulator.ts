import type { Command } from 'commander';
import { jsonOption } from '../arguments';
import { wholeNumber } from '../parsers';
import { serve } from '../serve';

export function addSimulator(program: Command): void {
  program
    .command('simulator')
    .summary('Run the CloudFormation simulator by itself')
    .description('Run the CloudFormation simulator by itself, for the AWS CLI or several portals.')
    .requiredOption('--port <number>', 'the port to listen on', wholeNumber(0, 65_535))
    .addOption(jsonOption('its address, once it is up,'))
    .action(async ({ port, json }: { port: number; json?: boolean }) => {
      const { runSimulator } = await import('@/lib/server/launcher/run-simulator');
      await serve(() => runSimulator({ port }), json);
    });
}
