import { localTime, type Wording } from '@/lib/domain/notices/wording';

export function lateNotice(
  { id, name }: { id: string; name: string },
  { readyBy, timeZone }: { readyBy: Date; timeZone: string },
  risk: string,
  isLost: boolean,
): Wording {
  return {
    kind: 'late',
    title: `${name} ${isLost ? 'will' : 'may'} not be ready by ${localTime(readyBy, timeZone)}`,
    text: risk,
    path: `/environments/${id}`,
  };
}
