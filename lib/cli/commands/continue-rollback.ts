import type { Command } from 'commander';
import { environmentArgument, examples, jsonOption, noWaitOption } from '../arguments';
import { targetLabel } from '../output/environment';
import { standingAfterUpdate } from '../output/recovery';
import { addReference } from '../parsers';
import { announce } from '../progress/announce';
import { followJob } from '../progress/ending';
import { remote, type Portal } from '../remote';

export function addContinueRollback(program: Command): void {
  program
    .command('continue-rollback')
    .summary('Try a failed rollback again')
    .description(
      'Try the failed rollback of an update again. A resource that is skipped stays as it is, and may then differ from its template.',
    )
    .addArgument(environmentArgument())
    .option(
      '--skip <id>',
      'a resource that could not be rolled back; may be repeated',
      addReference,
    )
    .addOption(noWaitOption())
    .addOption(jsonOption('only the final environment'))
    .addHelpText(
      'after',
      examples('continue-rollback demo', 'continue-rollback demo --skip Database'),
    )
    .action(remote(continueRollback));
}

async function continueRollback(
  portal: Portal,
  ref: string,
  { skip = [], wait }: { skip?: string[]; wait: boolean },
) {
  const body = { skip: skip.flatMap((ids) => ids.split(',')) };
  const started = await portal.api.continueRollback({ params: { ref }, body });
  announce(portal, `Rolling back ${started.name} on ${targetLabel(started)}.`);
  await followJob(
    portal,
    started,
    wait,
    (ended) => `The rollback is complete. ${standingAfterUpdate(ended)}`,
  );
}
