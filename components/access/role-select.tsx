import type { ComponentProps } from 'react';
import { Select } from '@/components/ui/controls';
import { ROLES, type Role } from '@/lib/contracts/principals';

export const ROLE_LABELS: Record<Role, string> = {
  admin: 'Admin',
  curator: 'Curator',
  developer: 'Developer',
  viewer: 'Viewer',
};

export function RoleSelect(props: ComponentProps<'select'>) {
  return (
    <Select {...props}>
      {ROLES.map((role) => (
        <option key={role} value={role}>
          {ROLE_LABELS[role]}
        </option>
      ))}
    </Select>
  );
}
