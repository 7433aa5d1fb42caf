import type { Metadata } from 'next';
import type { PageProps } from '@/app/search-params';
import { PoolView } from '@/components/pools/pool-view';
import { adminPageContext, orNotFound } from '@/lib/server/http/page';
import { getPool } from '@/lib/server/services/pools/get';

export const metadata: Metadata = { title: 'Pool' };

export default async function PoolPage({ params }: PageProps<{ name: string }>) {
  const pool = await orNotFound(getPool(await adminPageContext(), (await params).name));
  return <PoolView key={pool.name} rendered={pool} />;
}
