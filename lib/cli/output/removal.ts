import type { Removal } from '@/lib/contracts/principals';

export function describeRemoval({
  person,
  heir,
  environments,
  serviceAccounts,
}: Removal): string[] {
  return [
    `Removed ${person.name}.`,
    ...environments.map(
      ({ name, formerName }) =>
        `${formerName} now belongs to ${heir.name}${name === formerName ? '' : `, as ${name}`}.`,
    ),
    ...serviceAccounts.map((name) => `${heir.name} is now the contact of ${name}.`),
  ];
}
