import { Option } from 'commander';
import { allPages, type Api } from '@/lib/client/api';
import { ROLES, type Principal, type Role } from '@/lib/contracts/principals';

export const DEFAULT_ROLE: Role = 'developer';

export function roleOption(description = `${DEFAULT_ROLE} at first, and then kept`): Option {
  return new Option('--role <role>', description).choices(ROLES);
}

export function listPrincipals(api: Api): Promise<Principal[]> {
  return allPages((cursor) => api.listPrincipals({ query: { cursor } }));
}
