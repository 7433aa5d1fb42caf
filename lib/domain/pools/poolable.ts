import { compile, inputsInForce } from '@/lib/domain/blueprint/compile';
import type { BlueprintContents } from '@/lib/domain/blueprint/files';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import type { Inputs } from '@/lib/domain/blueprint/inputs';
import { placeholdersIn, type PlaceholderValues } from '@/lib/domain/blueprint/placeholders';
import { fewOf } from '@/lib/domain/collections';
import type { Place } from '@/lib/domain/template/place';

type Facts = Partial<PlaceholderValues>;

/** What is not known while an environment waits in a pool. */
const LATER: { what: string; facts: Facts }[] = [
  { what: "the environment's name", facts: { 'environment.name': 'another-name' } },
  {
    what: 'its owner',
    facts: {
      'owner.name': 'Another Owner',
      'owner.email': 'another@example.com',
      'owner.handle': 'another',
    },
  },
];

/** What is plain from the blueprint alone, before its inputs are checked. */
export function whatOnlyUsersGive(
  contents: BlueprintContents,
  target: string,
  given: string[],
): string | undefined {
  const secrets = ruledParameters(contents, target)
    .filter(
      ({ secret, name, default: usual }) => secret && (usual === undefined || given.includes(name)),
    )
    .map(({ name }) => name);
  if (secrets.length > 0)
    return `It takes the secret ${fewOf(secrets, 'conjunction')} from each user. Have the template make that, as with AWS::SecretsManager::Secret.`;
  const uses = Object.keys(contents.manifest.uses ?? {});
  return uses.length > 0
    ? `It uses another environment (${fewOf(uses, 'conjunction')}), which each user chooses from their own.`
    : undefined;
}

/** Found by making the launch for another name and another owner, and seeing what differs. */
export function whatDependsOnUser(
  contents: BlueprintContents,
  { facts, place, inputsWith }: { facts: Facts; place: Place; inputsWith(facts: Facts): Inputs },
): string | undefined {
  const outcomeOf = (each: Facts) => {
    const inputs = inputsWith(each);
    const { stacks, bodies, tasks, actions } = compile(contents, inputs, place, each);
    return new Map<string, unknown>([
      ...[...inputsInForce(contents, inputs)].map(
        ([name, value]) => [`The input ${name}`, value] as const,
      ),
      ...stacks.flatMap(({ wiring = {} }) =>
        Object.entries(wiring).map(([name, wire]) => [`The parameter ${name}`, wire] as const),
      ),
      [
        contents.manifest.appendName ? 'What appendName calls its resources' : 'Its template',
        bodies,
      ],
      ...[...tasks, ...actions].map((task) => [`The step “${task.title}”`, task] as const),
      ['Its stacks', stacks],
    ]);
  };
  const usual = outcomeOf(facts);
  const lookups = placeholdersIn(JSON.stringify(contents.manifest.lookups ?? {}, null, 1));
  for (const { what, facts: other } of LATER) {
    const changed = [...outcomeOf({ ...facts, ...other })].find(
      ([part, value]) => JSON.stringify(value) !== JSON.stringify(usual.get(part)),
    );
    const part = changed?.[0] ?? (lookups.some((name) => name in other) && 'A lookup');
    if (part)
      return `${part} depends on ${what}, which is not known until someone takes it. If an input leads to that, give the pool a fixed value for it.`;
  }
  return undefined;
}

/** The value of each input that has one. Nothing where a secret is given, since no member can have that. */
export function valuesToMatch(
  contents: BlueprintContents,
  target: string,
  inputs: Inputs,
): Inputs | undefined {
  const secrets = ruledParameters(contents, target).filter(({ secret }) => secret);
  const values = inputsInForce(contents, inputs);
  if (secrets.some(({ name, default: usual }) => values.get(name) !== usual)) return undefined;
  for (const { name } of secrets) values.delete(name);
  return Object.fromEntries([...values].sort(([one], [other]) => (one < other ? -1 : 1)));
}
