import { Option, type Command } from 'commander';
import { allPages } from '@/lib/client/api';
import { followEnvironments } from '@/lib/client/streams';
import type { Environment } from '@/lib/contracts/environments';
import { examples } from '../arguments';
import { addFilters, FILTER_NAMES, filterOf, type FilterOptions } from '../filters';
import { statusLabel, targetLabel, versionLabel } from '../output/environment';
import { table } from '../output/layout';
import { briefDeadline } from '../output/lease';
import { print, printJsonLine } from '../output/print';
import { harmless } from '../output/text';
import { ago, localTime } from '../output/time';
import { noticePrinter } from '../progress/printers';
import { remote, type Portal } from '../remote';

export function addList(program: Command): void {
  addFilters(program.command('list'))
    .alias('ls')
    .summary('List environments')
    .description('List the environments that you may see, newest first, without the deleted ones.')
    .addOption(
      new Option('-f, --follow', 'then print each change of status, until Ctrl-C').conflicts(
        FILTER_NAMES,
      ),
    )
    .addHelpText('after', examples('list --status failed', 'list --mine --json'))
    .action(remote(list));
}

async function list(portal: Portal, { follow, ...options }: FilterOptions & { follow?: boolean }) {
  const filter = filterOf(options);
  const environments = await allPages((cursor) =>
    portal.api.listEnvironments({ query: { ...filter, cursor } }),
  );
  if (follow && portal.json) environments.forEach(printJsonLine);
  else
    portal.show(environments, (all) =>
      describe(all, !options.mine && Object.values(filter).some(Boolean)),
    );
  if (follow) await followChanges(portal, environments);
}

function describe(environments: Environment[], filtered: boolean) {
  if (environments.length === 0) {
    return filtered
      ? 'No environment matches.'
      : 'No environments. Pick from "stacklease blueprint list", and run: stacklease up NAME --blueprint SLUG';
  }
  return table(environments, {
    name: ({ name }) => name,
    status: statusLabel,
    blueprint: versionLabel,
    target: targetLabel,
    owner: ({ owner }) => owner.name,
    created: ({ createdAt }) => ago(createdAt),
    expires: briefDeadline,
    id: ({ id }) => id,
  });
}

async function followChanges({ api, json }: Portal, listed: Environment[]) {
  const known = new Map(listed.map((environment) => [environment.id, environment]));

  function onEnvironment(environment: Environment) {
    const before = known.get(environment.id);
    if (before && before.sequence >= environment.sequence) return;
    known.set(environment.id, environment);
    if (before?.status === environment.status) return;
    if (json) printJsonLine(environment);
    else print(changeLine(harmless(environment)));
  }

  /** Finds what changed while the stream was down. The list leaves out what was deleted. */
  async function catchUp() {
    const current = await allPages((cursor) => api.listEnvironments({ query: { cursor } }));
    current.forEach(onEnvironment);
    const ids = new Set(current.map(({ id }) => id));
    for (const { id, status } of [...known.values()]) {
      if (status === 'deleted' || ids.has(id)) continue;
      onEnvironment(await api.getEnvironment({ params: { ref: id } }));
    }
  }

  // A failed read means that the stream is down as well, and it catches up when it is back.
  const onResync = () => void catchUp().catch(() => {});
  const { onConnection } = noticePrinter(process.stderr);
  const untilKilled = new AbortController().signal;
  await followEnvironments(api, { signal: untilKilled, onEnvironment, onResync, onConnection });
}

function changeLine(environment: Environment): string {
  const { updatedAt, name, id } = environment;
  return [localTime(updatedAt), name, statusLabel(environment), targetLabel(environment), id].join(
    '  ',
  );
}
