import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '@/components/api/client';
import { useSettled } from '@/components/ui/use-settled';
import type { EstimateRequest } from '@/lib/contracts/cost';

type Asked = Omit<EstimateRequest, 'ttl'>;

/** What the form as it stands would cost, asked again whenever typing pauses. */
export function useEstimate(slug: string, request: Asked) {
  const asked = useSettled(JSON.stringify(request), 300);
  const { data, isError } = useQuery({
    queryKey: ['estimate', slug, asked],
    queryFn: ({ signal }) =>
      api.estimateLaunch({ params: { slug }, body: JSON.parse(asked) as Asked, signal }),
    placeholderData: keepPreviousData,
  });
  return { estimate: data?.target === request.target ? data : undefined, hasFailed: isError };
}
