'use client';

import { api } from '@/components/api/client';
import { DownloadMenu } from '@/components/api/download-menu';
import type { SpendReport } from '@/lib/contracts/spend';

type Props = Pick<SpendReport, 'by' | 'tag' | 'from' | 'to' | 'simulated'>;

export function DownloadSpend({ by, tag, from, to, simulated }: Props) {
  const period = { from, to, simulated: simulated ? 'true' : 'false' } as const;
  const shown = { ...period, by, tag: tag ?? undefined };
  return (
    <DownloadMenu
      what="the report"
      files={[
        { label: 'CSV, as grouped here', read: () => api.downloadSpend({ query: shown }) },
        {
          label: 'CSV, by environment',
          read: () => api.downloadSpend({ query: { ...period, by: 'environment' } }),
        },
      ]}
    />
  );
}
