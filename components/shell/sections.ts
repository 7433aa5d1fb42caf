export interface Section {
  label: string;
  href: string;
  /** What it is for, in the words that someone would look for. */
  note?: string;
  /** Other paths that belong to it. */
  also?: string[];
}

/** The same for every role. */
export const SECTIONS: Section[] = [
  { label: 'Catalog', href: '/', also: ['/blueprints', '/add-blueprint'] },
  { label: 'Environments', href: '/environments', also: ['/clean-up'] },
  { label: 'Approvals', href: '/approvals' },
  { label: 'Leftovers', href: '/leftovers' },
  { label: 'Spend', href: '/spend' },
];

export const ADMIN_GROUPS: Record<string, Section[]> = {
  Launching: [
    { label: 'Targets', href: '/targets', note: 'AWS accounts and regions' },
    { label: 'Sources', href: '/sources', note: 'Blueprints from git' },
    { label: 'Pools', href: '/pools', note: 'Environments kept ready', also: ['/add-pool'] },
  ],
  Limits: [
    { label: 'Guardrails', href: '/guardrails', note: 'Sizes, quotas and budgets' },
    { label: 'Rates', href: '/rates', note: 'The prices behind estimates' },
    { label: 'Expiry', href: '/expiry', note: 'Holds and stray stacks' },
  ],
  People: [
    { label: 'Access', href: '/access', note: 'Users, roles and invitations' },
    { label: 'Teams', href: '/teams', note: 'Who works together' },
    { label: 'Single sign-on', href: '/single-sign-on', note: 'OIDC and GitHub' },
    { label: 'Channels', href: '/channels', note: 'Mail, Slack and webhooks' },
  ],
  Watching: [
    { label: 'Jobs', href: '/jobs', note: 'Launches and teardowns' },
    { label: 'Audit log', href: '/audit', note: 'Who did what' },
    { label: 'Check-up', href: '/check-up', note: 'Whether the set-up works' },
  ],
};

export const ADMIN_SECTIONS = Object.values(ADMIN_GROUPS).flat();

export function isWithin({ href, also = [] }: Section, pathname: string): boolean {
  return [href, ...also].some((path) => pathname === path || pathname.startsWith(`${path}/`));
}
