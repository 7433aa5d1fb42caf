import type { Role } from '@/lib/contracts/principals';
import type { TokenScope } from '@/lib/domain/roles';

/** Who is acting, and how they proved it. */
export interface Actor {
  id: string;
  /** A person's address, or a service account's name. */
  handle: string;
  name: string;
  role: Role;
  /** As they were when it was authenticated. */
  teamIds: string[];
  via: 'session' | 'token' | 'bootstrap_token' | 'local_cli' | 'sign_in_link' | 'system';
  /** The limits of the stored token that was used. `role` already keeps within its scope. */
  token?: { scope: TokenScope; expiresAt: Date | null };
  /** For the audit log, when it acts through a request. */
  client?: { address: string | null; token: { id: string; name: string } | null };
}

export const withMemberships = { include: { memberships: { select: { teamId: true } } } } as const;

type Acting = Pick<Actor, 'id' | 'handle' | 'name' | 'role'> & {
  memberships?: { teamId: string }[];
};

/** Without its memberships, it is in no team. */
export function asActor(
  { id, handle, name, role, memberships = [] }: Acting,
  via: Actor['via'],
): Actor {
  return { id, handle, name, role, teamIds: memberships.map(({ teamId }) => teamId), via };
}
