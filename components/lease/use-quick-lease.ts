import { api } from '@/components/api/client';
import { useAction } from '@/components/api/use-action';
import type { ActionProps } from '@/components/environment/actions';

/** Sets a lease in one click, unless that would ask someone for a yes: then it is only proposed. */
export function useQuickLease(
  { environment: { id }, onChange }: ActionProps,
  propose: (ttl: string) => void,
) {
  return useAction(async (ttl: string) => {
    const { outcome } = await api.checkAdmission({
      body: { action: 'extend', environment: id, ttl },
    });
    return outcome === 'approval'
      ? propose(ttl)
      : onChange(await api.putLease({ params: { ref: id }, body: { ttl } }));
  });
}
