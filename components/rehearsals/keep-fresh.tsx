'use client';

import { useQuery } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { api } from '@/components/api/client';
import type { Rehearsal } from '@/lib/contracts/rehearsals';

const REFRESH_MS = 2000;

/** Has the server render the page again whenever a run has moved on. */
export function KeepFresh({ blueprint: slug, number }: Pick<Rehearsal, 'blueprint' | 'number'>) {
  const router = useRouter();
  const { data } = useQuery({
    queryKey: ['rehearsal', slug, number],
    queryFn: () => api.getRehearsal({ params: { slug, number } }),
    refetchInterval: REFRESH_MS,
  });
  useEffect(() => {
    if (data) router.refresh();
  }, [router, data]);
  return null;
}
