import { entryOf } from '@/lib/domain/template/types';
import type { Addresses } from './sleepers';

/** Every address that an instance has had, and the one that it has now. */
export type Moves = Record<string, string>;

export function withMove(moves: Moves, before: Addresses = {}, after: Addresses = {}): Moves {
  let all = moves;
  for (const part of ['ip', 'host'] as const) {
    const from = before[part];
    const to = after[part];
    if (!from || !to || from === to) continue;
    const followed = Object.entries(all).map(([old, now]) => [old, now === from ? to : now]);
    all = { ...Object.fromEntries(followed), [from]: to };
  }
  return all;
}

/** CloudFormation's outputs keep the addresses of the day that the stack was made. */
export function withCurrentAddresses(text: string, moves: Moves): string {
  return text.replace(/[\w-]+(\.[\w-]+)+/g, (address) => entryOf(moves, address) ?? address);
}
