import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '@/components/api/client';
import { useSettled } from '@/components/ui/use-settled';
import type { Admission, AdmissionRequest } from '@/lib/contracts/guardrails';

const PAUSE_MS = 300;

/** What the guardrails make of a form as it stands, asked again whenever typing pauses. */
export function useAdmission(request: AdmissionRequest | undefined): Admission | undefined {
  const asked = useSettled(request && JSON.stringify(request), PAUSE_MS);
  const { data } = useQuery({
    queryKey: ['admission', asked],
    queryFn: ({ signal }) =>
      api.checkAdmission({ body: JSON.parse(asked ?? '') as AdmissionRequest, signal }),
    enabled: asked !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return request && data;
}
