import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import type { Fate } from '@/lib/domain/teardown/receipt';

const FATE_HEADINGS: Record<Fate, string> = {
  retained: 'Will stay',
  snapshot: 'Will go, and leave a snapshot',
  deleted: 'Will go',
  unknown: 'May go or stay',
};

/** What stays comes first, since that is the surprise. */
export function byFate<Item extends { fate: Fate }>(resources: Item[]) {
  return Object.entries(FATE_HEADINGS).flatMap(([fate, heading]) => {
    const items = resources.filter((resource) => resource.fate === fate);
    return items.length > 0 ? { fate, heading, items } : [];
  });
}

/** The top-level resources that a failed teardown could not delete, and so can leave behind. */
export function leavable({ resources, stacks }: Pick<EnvironmentDetail, 'resources' | 'stacks'>) {
  const stuck = stacks.filter(({ status }) => status === 'DELETE_FAILED').map(({ key }) => key);
  const failed = resources.filter(
    ({ within, status }) => stuck.includes(within ?? null) && status === 'DELETE_FAILED',
  );
  return [...new Set(failed.map(pathOf))];
}
