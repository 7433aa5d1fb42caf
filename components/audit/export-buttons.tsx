'use client';

import { Download } from 'lucide-react';
import { Button } from '@/components/ui/button';
import type { UrlQuery } from '@/components/ui/url';
import { pathOf } from '@/lib/client/api';
import { endpoints } from '@/lib/contracts/endpoints';

const FORMATS = { CSV: endpoints.exportAuditCsv, 'JSON lines': endpoints.exportAuditLines };

/** The browser saves the file as it comes, since it may be too large to hold in a page. */
export function ExportButtons({ filter }: { filter: UrlQuery }) {
  return Object.entries(FORMATS).map(([label, endpoint]) => {
    const href = pathOf(endpoint, { query: filter });
    return (
      <Button
        key={label}
        icon={<Download />}
        onClick={() => Object.assign(document.createElement('a'), { href, download: '' }).click()}
      >
        Export {label}
      </Button>
    );
  });
}
