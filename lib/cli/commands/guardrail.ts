import { Option, type Command } from 'commander';
import type { Api } from '@/lib/client/api';
import {
  itemsIn,
  LIMIT_FIELDS,
  LIMIT_KEYS,
  limitText,
  typedLimits,
  type LimitKey,
} from '@/lib/client/guardrails';
import type { Guardrail } from '@/lib/contracts/guardrails';
import {
  consequenceOf,
  coverageOf,
  EFFECTS,
  listed,
  type Effect,
} from '@/lib/domain/guardrails/rule';
import { normalizeName } from '@/lib/domain/names';
import { examples, subcommandsOf } from '../arguments';
import { color } from '../output/print';
import { indent } from '../output/text';
import { reference } from '../parsers';
import { refusal } from '../problems';
import { remote, type Portal } from '../remote';

const NAME_LISTS = {
  targets: 'the targets that it covers (default: all)',
  teams: 'the teams whose members it covers (default: everyone)',
  blueprints: 'the blueprints that it covers (default: all)',
  approvers: 'the teams whose members may approve, besides the admins',
};

type Options = Partial<Record<LimitKey | keyof typeof NAME_LISTS | 'note', string>> & {
  effect?: Effect;
};

const VALUE_NAMES = {
  words: 'list',
  tags: 'list',
  duration: 'duration',
  count: 'number',
  dollars: 'dollars',
};

export function addGuardrail(program: Command): void {
  const guardrail = program
    .command('guardrail')
    .description('Limit what may be launched, or have it wait for a yes')
    .addHelpText(
      'after',
      examples(
        'guardrail set small --targets sandbox --instance-sizes "t4g.*" --max-per-person 3',
        'guardrail set budget --teams payments --monthly-budget 2000',
        'guardrail set production --targets production --effect approval --approvers platform',
        'guardrail set small --max-per-person none',
      ),
    );
  const onOne = subcommandsOf(guardrail, '<name>', "the guardrail's name");

  guardrail
    .command('list')
    .description('List the guardrails')
    .action(
      remote(async ({ api, show }) =>
        show((await api.listGuardrails()).items, (all) =>
          all.length > 0
            ? all.flatMap((each) => [...describe(each), '']).slice(0, -1)
            : 'There are no guardrails. Add one with "stacklease guardrail set".',
        ),
      ),
    );

  onOne('show', 'Show a guardrail').action(
    remote(async ({ api, show }, name: string) => {
      const found = await findGuardrail(api, name);
      if (!found) throw refusal('not_found', `There is no guardrail called ${name}.`);
      show(found, describe);
    }),
  );

  const set = guardrail
    .command('set')
    .summary('Add or change a guardrail (admins)')
    .description(
      'Add or change a guardrail. What you leave out stays as it is, and "none" takes a setting away. Lists are parted by commas.',
    )
    .argument('<name>', "the guardrail's name", reference);
  const join = (text: string, earlier?: string) => (earlier ? `${earlier},${text}` : text);
  for (const [name, description] of Object.entries(NAME_LISTS))
    set.option(`--${name} <list>`, description, join);
  for (const key of LIMIT_KEYS) {
    const { label, kind, example } = LIMIT_FIELDS[key];
    const flag = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    const option = new Option(
      `--${flag} <${VALUE_NAMES[kind]}>`,
      `${label.toLowerCase()}, such as "${example}"`,
    );
    set.addOption(VALUE_NAMES[kind] === 'list' ? option.argParser(join) : option);
  }
  set
    .addOption(
      new Option(
        '--effect <effect>',
        'what becomes of a request past a limit (default: refuse)',
      ).choices(EFFECTS),
    )
    .option('--note <text>', 'shown to whoever it stops')
    .action(remote(setGuardrail));

  onOne('remove', 'Remove a guardrail (admins)').action(
    remote(async ({ api, show }, name: string) =>
      show(
        await api.removeGuardrail({ params: { name } }),
        (gone) => `Removed the guardrail ${gone.name}.`,
      ),
    ),
  );
}

async function findGuardrail(api: Api, name: string): Promise<Guardrail | undefined> {
  return (await api.listGuardrails()).items.find((each) => each.name === normalizeName(name));
}

async function setGuardrail({ api, show }: Portal, typed: string, options: Options) {
  const name = normalizeName(typed);
  const before = await findGuardrail(api, name);
  const textOf = (key: keyof Options, kept = '') =>
    options[key]?.trim().toLowerCase() === 'none' ? '' : (options[key] ?? kept);
  const namesOf = (key: keyof typeof NAME_LISTS) => itemsIn(textOf(key, before?.[key].join()));
  const texts = LIMIT_KEYS.map((key) => [key, textOf(key, limitText(before, key))]);
  const effect = options.effect ?? (namesOf('approvers').length > 0 ? 'approval' : before?.effect);
  const body = {
    ...typedLimits(Object.fromEntries(texts) as Record<LimitKey, string>),
    targets: namesOf('targets'),
    teams: namesOf('teams'),
    blueprints: namesOf('blueprints'),
    approvers: effect === 'refuse' && !options.approvers ? [] : namesOf('approvers'),
    effect,
    note: textOf('note', before?.note ?? ''),
  };
  show(await api.putGuardrail({ params: { name }, body }), describe);
}

function describe(guardrail: Guardrail): string[] {
  const { name, allows, trusted, note } = guardrail;
  const lines = [
    ...allows.map((phrase) => `Allows ${phrase}.`),
    ...(trusted ? [`Trusts ${listed(trusted)} unseen.`] : []),
    consequenceOf(guardrail),
    ...(note ? [`Note: ${note}`] : []),
  ];
  return [`${color.bold(name)}: ${coverageOf(guardrail)}`, ...lines.map(indent)];
}
