import type { Preview } from '@/lib/contracts/updates';
import type { Version } from '../blueprints/versions';
import { listing } from './view';

/** The start of a preview that needs no change set, and so has no row. */
export function unstored(
  environment: string,
  simulated: boolean,
  { slug, number }: Version,
): Omit<Preview, 'action'> {
  return {
    ...{ environment, simulated, ...listing([], []) },
    id: null,
    status: 'ready',
    fingerprint: '',
    from: null,
    to: { blueprint: slug, version: number },
    ...{ inputs: [], unconfirmed: [], stacks: [], notes: [] },
    ...{ expectedSeconds: 0, cause: null, lostContact: null, lapsesAt: null },
  };
}
