import type { Wording } from './wording';

type Named = { id: string; name: string };

const ALLOWS = {
  view: 'You can see it, but not change it or reveal its secrets.',
  manage: 'You can change it, extend it and tear it down, unless your role is viewer.',
};

export function sharedNotice(
  { id, name }: Named,
  { by, team, level }: { by: string; team?: string; level: keyof typeof ALLOWS },
): Wording {
  return {
    kind: 'shared',
    title: `${by} shared ${name} with ${team ? `the team ${team}` : 'you'}`,
    text: ALLOWS[level],
    path: `/environments/${id}`,
  };
}

export function handedNotice({ id, name }: Named, by: string, former: string): Wording {
  return {
    kind: 'shared',
    title: `${by} handed ${name} to you`,
    text: `It belonged to ${former}. Its lease and schedule go on, and its warnings now come to you.`,
    path: `/environments/${id}`,
  };
}
