import type { Actor } from '@/lib/server/core/actor';

/** Someone who is not signed in yet, of whom only the network address is known. */
export interface Visitor {
  address: string | null;
}

/** So that the audit log says where they came from. */
export function arriving(actor: Actor, { address }: Visitor): Actor {
  return { ...actor, client: { address, token: null } };
}
