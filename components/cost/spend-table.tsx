import { clsx } from 'clsx';
import { Panel } from '@/components/ui/panel';
import { Table, Td, Th, WIDE_ONLY } from '@/components/ui/table';
import type { SpendReport } from '@/lib/contracts/spend';
import { dollars } from '@/lib/domain/cost/dollars';
import { groupingLabel, howItIsSplit, isSplit, withoutFigure } from '@/lib/domain/cost/report';
import { fillOf } from './series';

const MAX_ROWS = 100;
const FIGURE = 'text-right whitespace-nowrap tabular-nums';
const SIDE_FIGURE = clsx(FIGURE, WIDE_ONLY, 'text-muted');

export function SpendTable({ report }: { report: SpendReport }) {
  const { rows } = report;
  const title = `Estimated spend by ${groupingLabel(report)}`;
  const most = rows[0]?.amount || 1;
  const notes = [
    howItIsSplit(report),
    rows.length > MAX_ROWS && `These are the dearest ${MAX_ROWS}. The CSV has all.`,
  ].filter(Boolean);
  return (
    <Panel title={title} count={rows.length}>
      <Table
        label={title}
        head={
          <>
            <Th className="w-full">Name</Th>
            <Th className={FIGURE}>Estimate</Th>
            <Th className={SIDE_FIGURE}>While asleep</Th>
            {isSplit(report) && <Th className={SIDE_FIGURE}>In full</Th>}
            <Th className={SIDE_FIGURE}>Environments</Th>
          </>
        }
      >
        {rows.slice(0, MAX_ROWS).map((row, place) => (
          <tr key={place}>
            <Td>
              <span className={row.key === null ? 'text-muted' : 'font-medium'}>{row.label}</span>{' '}
              {row.key && row.key !== row.label && (
                <span className="text-dense text-muted">{row.key}</span>
              )}
              {row.amount > 0 && (
                <div
                  className={clsx('mt-1.5 h-2 min-w-0.5 rounded-xs', fillOf(place))}
                  style={{ width: `${(100 * row.amount) / most}%` }}
                />
              )}
            </Td>
            <Td className={FIGURE}>
              {row.amount > 0 ? dollars(row.amount) : withoutFigure(row)}
              {row.amount > 0 && row.unpriced > 0 && (
                <span className="block text-xs text-warning">plus unpriced</span>
              )}
            </Td>
            <Td className={SIDE_FIGURE}>{row.asleep > 0 ? dollars(row.asleep) : '–'}</Td>
            {isSplit(report) && (
              <Td className={SIDE_FIGURE}>{row.inFull > 0 ? dollars(row.inFull) : '–'}</Td>
            )}
            <Td className={SIDE_FIGURE}>{row.environments.toLocaleString('en')}</Td>
          </tr>
        ))}
      </Table>
      {notes.length > 0 && (
        <p className="border-t px-4 py-2.5 text-dense text-muted">{notes.join(' ')}</p>
      )}
    </Panel>
  );
}
