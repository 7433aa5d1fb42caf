import { InvalidArgumentError, Option, type Command } from 'commander';
import { ownTimeZone } from '@/lib/client/bookings';
import { requestOfPool } from '@/lib/client/pools';
import type { PoolDetail } from '@/lib/contracts/pools';
import { normalizeName } from '@/lib/domain/names';
import { MAX_POOL_SIZE } from '@/lib/domain/pools/plan';
import { examples, resetOption, subcommandsOf } from '../arguments';
import { inputOption } from '../launch/given-inputs';
import { describePool, describePools } from '../output/pool';
import { clearable, reference, wholeNumber } from '../parsers';
import { ifFound, refusal } from '../problems';
import { remote, type Portal } from '../remote';

type Hours = { days: string; from: string; to: string } | 'always';

interface Options {
  blueprint?: string;
  target?: string;
  preset?: string | false;
  input?: Record<string, string>;
  reset?: string[];
  size?: number;
  maxAge?: string;
  hours?: Hours;
  timeZone?: string;
}

export function addPool(program: Command): void {
  const pool = program
    .command('pool')
    .description('Keep environments warm, so that a launch is ready at once')
    .addHelpText(
      'after',
      examples(
        'pool set web --blueprint web-server --target sandbox --size 3',
        'pool set web --hours "mon-fri 08:00-18:00"',
        'pool show web',
      ),
    );
  const onOne = subcommandsOf(pool, '<name>', "the pool's name");

  pool
    .command('list')
    .description('List the pools that you can launch from')
    .action(remote(async ({ api, show }) => show((await api.listPools()).items, describePools)));
  onOne('show', "Show a pool's members, hit rate, idle cost and suggested size (admins)").action(
    remote(async (portal, name: string) =>
      showPool(portal, await portal.api.getPool({ params: { name } })),
    ),
  );
  onOne('set', 'Add or change a pool. What you leave out stays as it is (admins)')
    .option('--blueprint <slug>', 'the blueprint, whose current version it follows', reference)
    .option('--size <number>', 'how many to keep ready', wholeNumber(0, MAX_POOL_SIZE))
    .option('--target <name>', 'where to launch (default: local, the simulator)', reference)
    .option('--preset <name>', 'one of the named sets of inputs, or "none"', clearable)
    .addOption(new Option('--no-preset').hideHelp())
    .addOption(inputOption())
    .addOption(resetOption())
    .option('--max-age <duration>', 'when a member is replaced (default: 1d)')
    .option('--hours <hours>', 'such as "mon-fri 08:00-18:00", or "always"', readHours)
    .option('--time-zone <zone>', "that of the hours (default: this machine's)")
    .action(remote(setPool));
  onOne('remove', 'Remove a pool, and tear its members down (admins)').action(
    remote(async ({ api, show }, name: string) =>
      show(await api.removePool({ params: { name } }), (gone) => `Removed the pool ${gone.name}.`),
    ),
  );
}

function readHours(text: string): Hours {
  if (/^\s*(always|none)?\s*$/i.test(text)) return 'always';
  const [, days, from, to] = /^\s*(\D*?)[\s,]*(\d.*?)\s*(?:[-–]|to)\s*(\d.*)$/.exec(text) ?? [];
  if (!from || !to)
    throw new InvalidArgumentError('Give hours such as "mon-fri 08:00-18:00", or "always".');
  return { days: days || 'daily', from, to };
}

async function setPool(portal: Portal, typed: string, options: Options) {
  const { api } = portal;
  const params = { name: normalizeName(typed) };
  const found = await ifFound(api.getPool({ params }));
  const before = found && requestOfPool(found);
  const {
    blueprint = before?.blueprint,
    size = before?.size,
    target = before?.target,
    maxAge = before?.maxAge,
  } = options;
  if (blueprint === undefined || size === undefined)
    throw refusal(
      'invalid_input',
      `There is no pool ${params.name} yet, so give --blueprint and --size.`,
    );
  // Another blueprint has other inputs.
  const kept = normalizeName(blueprint) === before?.blueprint ? before : undefined;
  const { preset = kept?.preset, hours = before?.hours, reset = [] } = options;
  const timeZone = options.timeZone ?? before?.hours?.timeZone ?? ownTimeZone();
  const body = {
    ...{ blueprint, size, target, maxAge },
    preset: preset || undefined,
    inputs: {
      ...kept?.inputs,
      ...options.input,
      ...Object.fromEntries(reset.map((name) => [name, null])),
    },
    hours: hours && hours !== 'always' ? { ...hours, timeZone } : null,
  };
  await showPool(portal, await api.putPool({ params, body }));
}

async function showPool({ api, show, json }: Portal, pool: PoolDetail) {
  if (json) return show(pool, describePool);
  const { blueprint: slug, target, preset, inputs } = requestOfPool(pool);
  // A pool whose blueprint cannot be launched has no estimate, and says so in its problem.
  const estimate = await api
    .estimateLaunch({ params: { slug }, body: { target, preset, inputs } })
    .catch(() => undefined);
  show(pool, (shown) => describePool(shown, estimate));
}
