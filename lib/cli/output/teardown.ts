import { byFate } from '@/lib/client/teardown';
import type { Receipt, TeardownPreview } from '@/lib/contracts/teardown';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { summaryOf } from '@/lib/domain/teardown/receipt';
import { columns, section } from './layout';
import { color } from './print';

export function previewLines({ resources, blockers, unread }: TeardownPreview): string[] {
  return [
    ...byFate(resources).flatMap(({ heading, items }) =>
      section(
        heading,
        columns(items.map((each) => [pathOf(each), each.resourceType, each.note ?? ''])),
      ),
    ),
    ...(resources.length === 0 ? ['It has no resources.'] : []),
    ...(unread ? ['', color.yellow(`AWS could not be asked what would stay. ${unread}`)] : []),
    ...section('In the way', blockers.map(color.yellow)),
  ];
}

export function receiptSection(receipt: Receipt | null): string[] {
  if (!receipt) return [];
  const rows = receipt.resources.map((line) => [
    line.outcome === 'deleted' ? line.outcome : color.yellow(line.outcome),
    line.verified ? 'checked' : color.dim('not checked'),
    pathOf(line),
    line.resourceType,
    line.physicalId,
    color.dim(line.note ?? ''),
  ]);
  return section('Receipt', [summaryOf(receipt.resources), ...columns(rows)]);
}
