import {
  ArrowRight,
  Boxes,
  ChartGantt,
  CircleStop,
  Hammer,
  Hand,
  Hourglass,
  Import,
  Pencil,
  PencilLine,
  Plus,
  Radar,
  Rocket,
  RotateCw,
  ScanSearch,
  Server,
  Trash2,
  Undo2,
  Unlink,
  type LucideIcon,
} from 'lucide-react';
import { environmentLook } from '@/components/environment/status-looks';
import { ADOPTED } from '@/components/environment/version';
import { ADMIN_SECTIONS, SECTIONS, type Section } from '@/components/shell/sections';
import type { StatusLook } from '@/components/ui/status';
import { canManage } from '@/lib/client/access';
import { canRebuild, canRelease } from '@/lib/client/standing';
import type { Blueprint } from '@/lib/contracts/blueprints';
import type { Environment } from '@/lib/contracts/environments';
import type { Target } from '@/lib/contracts/targets';
import {
  canCancel,
  canContinueRollback,
  canRelaunch,
  canTearDown,
  canUpdate,
  isUp,
} from '@/lib/domain/lifecycle/status';
import { canCurate, canLaunch, type Role } from '@/lib/domain/roles';

/** Each leads to a page. One with consequences leads to its question, never past it. */
export interface Entry {
  group: 'Environments' | 'Blueprints' | 'Actions' | 'Pages';
  label: string;
  href: string;
  icon: LucideIcon;
  /** Shown beside the label, and searched with it. */
  note?: string;
  look?: StatusLook;
  /** Offered only once something has been typed. */
  onRequest?: boolean;
}

function action(icon: LucideIcon, label: string, href: string, note?: string): Entry {
  return { group: 'Actions', icon, label, href, note, onRequest: note !== undefined };
}

export function environmentEntries(environment: Environment, isAdmin: boolean): Entry[] {
  const { id, name, status, job, blueprint, owner, simulated } = environment;
  const href = `/environments/${id}`;
  const isLeased = canTearDown(status) && !environment.protected;
  const note = [
    environment.adopted ? ADOPTED : blueprint.slug,
    owner.name,
    simulated && 'Simulated',
  ]
    .filter(Boolean)
    .join(' · ');
  const page: Entry = {
    group: 'Environments',
    icon: Server,
    label: name,
    href,
    note,
    look: environmentLook(environment),
    onRequest: status === 'deleted',
  };
  if (!canManage(environment)) return [page];
  return [
    page,
    canCancel(job) &&
      action(CircleStop, `Cancel the ${job.kind} of ${name}`, `${href}?do=cancel`, note),
    canRelaunch(environment) &&
      blueprint.visible &&
      action(
        RotateCw,
        `Edit and relaunch ${name}`,
        `/blueprints/${blueprint.slug}/launch?relaunch=${id}`,
        note,
      ),
    job.status === 'awaiting_confirmation' &&
      action(Hand, `Review the update of ${name}`, `${href}#confirm`, note),
    canContinueRollback(environment) &&
      action(Undo2, `Continue the rollback of ${name}`, `${href}?do=continue-rollback`, note),
    isLeased && action(Hourglass, `Extend ${name}`, `${href}?do=extend`, note),
    isLeased && action(Trash2, `Tear down ${name}`, `${href}?do=tear-down`, note),
    canUpdate(environment) && action(Pencil, `Update ${name}`, `${href}/update`, note),
    isUp(environment) && action(ScanSearch, `Drift of ${name}`, `${href}#drift`, note),
    canRebuild(environment) && action(Hammer, `Rebuild ${name}`, `${href}?do=rebuild`, note),
    isAdmin &&
      canRelease(environment) &&
      action(Unlink, `Release ${name}`, `${href}?do=release`, note),
  ].filter((entry) => entry !== false);
}

/** For admins. */
export function targetEntries({ name, region }: Target): Entry[] {
  return [
    action(Import, `Adopt a stack from ${name}`, `/targets/${name}/stacks`, region),
    action(Radar, `Scan ${name} for resources`, `/targets/${name}/scan`, region),
  ];
}

export function blueprintEntries({ slug, name, source, status }: Blueprint, role: Role): Entry[] {
  const href = `/blueprints/${slug}`;
  return [
    {
      group: 'Blueprints',
      icon: Boxes,
      label: name,
      href,
      note: slug,
      onRequest: status === 'draft',
    } as const,
    canLaunch(role) && action(Rocket, `Launch ${name}`, `${href}/launch`, slug),
    canCurate(role) && !source && action(PencilLine, `Edit ${name}`, `${href}/edit`, slug),
    role === 'admin' && action(ChartGantt, `Insights into ${name}`, `${href}/insights`, slug),
  ].filter((entry) => entry !== false);
}

export function generalEntries(role: Role): Entry[] {
  const isAdmin = role === 'admin';
  const forCurators = [action(Plus, 'Add a blueprint', '/add-blueprint')];
  const forAdmins = [
    action(Plus, 'Add a source', '/sources/new'),
    action(Plus, 'Connect an AWS account', '/targets/new'),
    action(Plus, 'Add a guardrail', '/guardrails/new'),
    action(Plus, 'Add a pool', '/add-pool'),
  ];
  const others: Section[] = [
    { label: 'Inbox', href: '/inbox' },
    ...(canLaunch(role) ? [{ label: 'Clean up', href: '/clean-up' }] : []),
    { label: 'Preferences', href: '/preferences' },
    { label: 'Tokens', href: '/tokens' },
  ];
  const pages = [...SECTIONS, ...(isAdmin ? ADMIN_SECTIONS : []), ...others].map(
    ({ label, href, note }): Entry => ({ group: 'Pages', icon: ArrowRight, label, href, note }),
  );
  return [...(canCurate(role) ? forCurators : []), ...(isAdmin ? forAdmins : []), ...pages];
}

export function wordsOf(search: string): string[] {
  return search.toLowerCase().split(/\s+/).filter(Boolean);
}

/** Those in which every word stands, and first those whose label starts as the search does. */
export function matching(entries: Entry[], search: string): Entry[] {
  const words = wordsOf(search);
  if (words.length === 0) return entries.filter(({ onRequest }) => !onRequest);
  const rankOf = ({ label }: Entry) => {
    const text = label.toLowerCase();
    return text === words.join(' ') ? 0 : text.startsWith(words[0] ?? '') ? 1 : 2;
  };
  return entries
    .filter(({ label, note = '', href }) =>
      words.every((word) =>
        (word.startsWith('env_') ? href : `${label} ${note}`.toLowerCase()).includes(word),
      ),
    )
    .sort((one, other) => rankOf(one) - rankOf(other));
}
