import { useQuery } from '@tanstack/react-query';
import { api } from '@/components/api/client';
import type { Pool } from '@/lib/contracts/pools';

export const POOL_POLL_MS = 5000;

/** The pools that the reader can launch from. Where there are none, it asks no more. */
export function usePools(rendered: Pool[]): Pool[] {
  return useQuery({
    queryKey: ['pools'],
    queryFn: async ({ signal }) => (await api.listPools({ signal })).items,
    initialData: rendered,
    enabled: rendered.length > 0,
    refetchInterval: POOL_POLL_MS,
    gcTime: 0,
  }).data;
}
