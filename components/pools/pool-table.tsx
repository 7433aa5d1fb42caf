'use client';

import { SimulatedBadge } from '@/components/ui/badge';
import { Link } from '@/components/ui/link';
import { Status } from '@/components/ui/status';
import { Table, Td, Th, WIDE_ONLY } from '@/components/ui/table';
import { hoursLabel } from '@/lib/client/pools';
import type { Pool } from '@/lib/contracts/pools';
import { poolLook } from './looks';
import { usePools } from './use-pools';

export function PoolTable({ rendered }: { rendered: Pool[] }) {
  const head = (
    <>
      <Th>Pool</Th>
      <Th>Status</Th>
      <Th className={WIDE_ONLY}>Hours</Th>
      <Th className="text-right">Ready</Th>
    </>
  );
  return (
    <div className="overflow-hidden card">
      <Table label="Pools" head={head}>
        {usePools(rendered).map((pool) => (
          <tr key={pool.name} className="relative hover:bg-sunken/60">
            <Td>
              <Link href={`/pools/${pool.name}`} className="stretched font-medium">
                {pool.name}
              </Link>
              <p className="mt-0.5 flex flex-wrap items-center gap-x-2 text-dense text-muted">
                {pool.blueprint} on {pool.target} {pool.simulated && <SimulatedBadge />}
              </p>
            </Td>
            <Td>
              <Status look={poolLook(pool)} />
            </Td>
            <Td className={`text-muted ${WIDE_ONLY}`}>{hoursLabel(pool)}</Td>
            <Td className="text-right whitespace-nowrap tabular-nums">
              {pool.ready} of {pool.size}
            </Td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
