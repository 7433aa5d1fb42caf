import { Badge } from '@/components/ui/badge';
import { Table, Td, Th, WIDE_ONLY } from '@/components/ui/table';
import type { ListedRate } from '@/lib/contracts/rates';
import { exactDollars } from '@/lib/domain/cost/dollars';
import { ORIGIN_LABELS } from '@/lib/domain/cost/rates';
import { RateDialog } from './rate-dialog';

export function RateTable({ rates }: { rates: ListedRate[] }) {
  return (
    <div className="card text-dense [&_td]:py-2">
      <Table
        label="Rates"
        head={
          <>
            <Th>Key</Th>
            <Th className="text-right max-md:pr-0">Price</Th>
            <Th className={WIDE_ONLY}>As of</Th>
            <Th className={WIDE_ONLY}>Source</Th>
            <Th className="w-0">
              <span className="sr-only">Edit</span>
            </Th>
          </>
        }
      >
        {rates.map((rate) => (
          <tr key={rate.key}>
            <Td className="max-md:pr-0">
              <code>{rate.key}</code>
              <span className="block text-xs text-muted md:hidden">
                {ORIGIN_LABELS[rate.origin]}, {rate.asOf}
              </span>
            </Td>
            <Td className="text-right whitespace-nowrap tabular-nums max-md:pr-0">
              <b className="font-medium">{exactDollars(rate.price)}</b>{' '}
              <span className="text-muted max-md:block max-md:text-xs">per {rate.unit}</span>
            </Td>
            <Td className={`${WIDE_ONLY} whitespace-nowrap text-muted tabular-nums`}>
              {rate.asOf}
            </Td>
            <Td className={`${WIDE_ONLY} text-muted`}>
              <Badge>{ORIGIN_LABELS[rate.origin]}</Badge> {rate.source}
              {rate.listPrice !== null && ` (list price ${exactDollars(rate.listPrice)})`}
            </Td>
            <Td>
              <RateDialog region={rate.region} rate={rate} />
            </Td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
