import { InvalidArgumentError, type Command } from 'commander';
import type { OfferedAction } from '@/lib/contracts/actions';
import { isBuiltInAction } from '@/lib/domain/actions/record';
import { fewOf } from '@/lib/domain/collections';
import { environmentArgument, examples, jsonOption, noWaitOption } from '../arguments';
import { splitAssignment } from '../launch/given-inputs';
import { actionResultLines } from '../output/action';
import { pagePath, targetLabel } from '../output/environment';
import { section, table } from '../output/layout';
import { print, warn } from '../output/print';
import { harmless, oneLine } from '../output/text';
import { reference } from '../parsers';
import { announce } from '../progress/announce';
import { reportSetback } from '../progress/ending';
import { watchJob } from '../progress/watch-job';
import { remote, type Portal } from '../remote';
import { printSteps } from './steps';

interface Options {
  tag?: Record<string, string>;
  securityGroup?: string;
  wait: boolean;
}

export function addAction(program: Command): void {
  program
    .command('action')
    .summary('Reboot, stop or otherwise act on its instances')
    .description(
      "Run an action on some of an environment's instances, and print what came of it on each. Without an action, list those that it has.",
    )
    .addArgument(environmentArgument())
    .argument('[action]', 'such as reboot, stop or one that the blueprint declares', reference)
    .argument('[instances...]', 'logical ids; that of a repeated resource takes all its copies')
    .option('--tag <key=value>', 'only the instances with this tag; may be repeated', addTag)
    .option(
      '--security-group <group>',
      'the logical id or id of the one to add or remove',
      reference,
    )
    .addOption(noWaitOption())
    .addOption(jsonOption('the actions, or the final environment with "job.action",'))
    .addHelpText(
      'after',
      examples(
        'action demo',
        'action demo reboot Node1 Node2',
        'action demo stop --tag Role=worker',
        'action demo add-security-group Broker --security-group Debug',
      ),
    )
    .hook('preAction', (command) => {
      const { tag, securityGroup } = command.opts<Options>();
      if (command.args.length < 2 && (tag || securityGroup))
        command.error('error: say which action');
    })
    .action(remote(act));
}

function addTag(text: string, earlier: Record<string, string> = {}) {
  const pair = splitAssignment(text);
  if (!pair) throw new InvalidArgumentError('Write it as Key=value.');
  if (Object.hasOwn(earlier, pair[0])) throw new InvalidArgumentError('Give each key only once.');
  return { ...earlier, [pair[0]]: pair[1] };
}

async function act(
  portal: Portal,
  ref: string,
  action: string | undefined,
  instances: string[],
  { tag: tags, securityGroup, wait }: Options,
) {
  const { api, show, json } = portal;
  if (!action) return show((await api.listActions({ params: { ref } })).items, describeOffer);

  const body = {
    action,
    tags,
    securityGroup,
    instances: instances.length > 0 ? instances : undefined,
  };
  const started = await api.runAction({ params: { ref }, body });
  const { name = action, warning, results = [] } = started.job.action ?? {};
  const chosen = fewOf(
    results.map(({ instance }) => instance),
    'conjunction',
  );
  announce(portal, `Running ${name} on ${chosen} of ${started.name} on ${targetLabel(started)}.`);
  if (warning) warn(`warning: ${oneLine(harmless(warning))}`);
  if (!wait) return show(started, () => portal.baseUrl + pagePath(started));

  const ending = await watchJob(portal, started);
  const { job } = ending.environment;
  if (!json && job.action && (ending.outcome === 'succeeded' || ending.outcome === 'failed')) {
    if (!isBuiltInAction(name)) await printSteps(portal, started.id, { job: job.number });
    print(actionResultLines(harmless(job.action)));
  }
  if (ending.outcome !== 'succeeded') return reportSetback(portal, 'action', ending);
  show(ending.environment, () => []);
}

function describeOffer(actions: OfferedAction[]): string | string[] {
  if (actions.length === 0) return 'It has no instances to act on.';
  const groups = actions.find(({ securityGroups }) => securityGroups)?.securityGroups ?? [];
  return [
    ...table(actions, {
      action: ({ name }) => name,
      does: ({ label }) => label,
      instances: ({ instances }) => fewOf(instances, 'conjunction'),
    }),
    ...section(
      'Security groups',
      groups.map(({ id, name }) => oneLine(`${name}  ${id}`)),
    ),
  ];
}
