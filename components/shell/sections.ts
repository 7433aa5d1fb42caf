const SECTIONS = [
  { label: 'Catalog', href: '/', paths: /^\/($|blueprints|add-blueprint)/ },
  { label: 'Environments', href: '/environments', paths: /^\/(environments|clean-up)/ },
  { label: 'Leftovers', href: '/leftovers', paths: /^\/leftovers/ },
  { label: 'Approvals', href: '/approvals', paths: /^\/approvals/, forAdmins: false },
  { label: 'Jobs', href: '/jobs', paths: /^\/jobs/, forAdmins: true },
  { label: 'Targets', href: '/targets', paths: /^\/targets/, forAdmins: true },
];

/** Those that an admin needs less often, behind one item. */
export const ADMIN_SECTIONS = [
  { label: 'Approvals', href: '/approvals' },
  { label: 'Access', href: '/access' },
  { label: 'Teams', href: '/teams' },
  { label: 'Single sign-on', href: '/single-sign-on' },
  { label: 'Guardrails', href: '/guardrails' },
  { label: 'Pools', href: '/pools', adding: '/add-pool' },
  { label: 'Spend', href: '/spend' },
  { label: 'Rates', href: '/rates' },
  { label: 'Audit', href: '/audit' },
  { label: 'Sources', href: '/sources' },
  { label: 'Channels', href: '/channels' },
  { label: 'Expiry', href: '/expiry' },
  { label: 'Check-up', href: '/check-up' },
];

export function sectionsFor(isAdmin: boolean) {
  return SECTIONS.filter(({ forAdmins = isAdmin }) => forAdmins === isAdmin);
}
