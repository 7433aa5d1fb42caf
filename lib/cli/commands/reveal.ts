import { Option, type Command } from 'commander';
import { SECRET_KINDS, type SecretKind, type SecretList } from '@/lib/contracts/secrets';
import { entriesOfSecret } from '@/lib/domain/secret-entries';
import { environmentArgument, examples } from '../arguments';
import { table } from '../output/layout';
import { isTerminal, print, printJson, warn } from '../output/print';
import { harmless } from '../output/text';
import { refusal } from '../problems';
import { remote, type Portal } from '../remote';

interface Options {
  kind?: SecretKind;
  key?: string;
}

export function addReveal(program: Command): void {
  program
    .command('reveal')
    .summary("Print one of an environment's secrets")
    .description(
      'Print a NoEcho input, a masked output or a Secrets Manager secret of an environment that you own, and nothing else. The audit log records it.',
    )
    .addArgument(environmentArgument())
    .argument('[secret]', "the secret's name; without it, the names are listed")
    .option('--key <key>', 'only this entry of a secret that is a JSON object')
    .addOption(
      new Option('--kind <kind>', 'which is meant, if two share the name').choices(SECRET_KINDS),
    )
    .addHelpText(
      'after',
      examples('reveal demo', 'reveal demo DbPassword', 'reveal demo DbSecret --key password'),
    )
    .hook('preAction', (command) => {
      const { key, kind } = command.opts<Options>();
      if ((key ?? kind) !== undefined && command.args.length < 2)
        command.error('error: --key and --kind need the name of a secret');
    })
    .action(remote(reveal));
}

async function reveal(portal: Portal, ref: string, name: string | undefined, options: Options) {
  const params = { ref };
  if (name === undefined) return portal.show(await portal.api.listSecrets({ params }), describe);

  const secret = await portal.api.revealSecret({ params, body: { name, kind: options.kind } });
  const value = options.key === undefined ? secret.value : entryAt(secret.value, options.key, name);
  if (secret.redacted) warn('Part of this secret comes with the blueprint, and stays ****.');
  if (portal.json) printJson({ ...secret, value });
  // A script needs the very bytes, and a terminal must not obey them.
  else print(isTerminal(process.stdout) ? harmless(value) : value);
}

function entryAt(secret: string, key: string, name: string): string {
  const entries = new Map(entriesOfSecret(secret));
  const value = entries.get(key);
  if (value !== undefined) return value;
  throw refusal(
    'not_found',
    entries.size > 0
      ? `${name} has no key ${key}. It has ${[...entries.keys()].join(', ')}.`
      : `${name} is not a JSON object, so leave out --key.`,
  );
}

function describe({ items, canReveal }: SecretList): string[] {
  if (items.length === 0) return ['This environment has no secrets to reveal.'];
  return [
    ...table(items, {
      name: ({ name }) => name,
      kind: ({ kind }) => kind,
      label: ({ name, label }) => (label === name ? '' : label),
    }),
    ...(canReveal ? [] : ['Only its owner and its managers can reveal these.']),
  ];
}
