import { ChevronRight } from 'lucide-react';
import { shortType } from '@/components/catalog/services';
import { Banner } from '@/components/ui/banner';
import { Panel } from '@/components/ui/panel';
import { Waiting } from '@/components/ui/waiting';
import { PreviewDetails } from '@/components/update/preview-details';
import type { ApprovalDetail } from '@/lib/contracts/approval-detail';
import type { Preview } from '@/lib/contracts/updates';

export function Resources({ resources }: Pick<ApprovalDetail, 'resources'>) {
  if (resources.length === 0) return null;
  return (
    <Panel title="Resources" count={resources.length}>
      <ul
        tabIndex={0}
        aria-label="Resources"
        className="max-h-80 overflow-y-auto px-4 py-2 text-dense -outline-offset-2"
      >
        {resources.map(({ path, resourceType, sizes }) => (
          <li key={path} className="flex flex-wrap justify-between gap-x-3 py-1 wrap-anywhere">
            {path}
            <span className="text-muted">{[shortType(resourceType), ...sizes].join(' · ')}</span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function Changes({ preview, mayReplace }: { preview: Preview; mayReplace: boolean }) {
  if (preview.status === 'preparing')
    return (
      <div className="card">
        <Waiting>CloudFormation is working out what would change…</Waiting>
      </div>
    );
  if (preview.cause)
    return (
      <Banner tone="danger" title="The changes could not be worked out">
        <p>{preview.cause.reason}</p>
      </Banner>
    );
  return (
    <section aria-label="Changes" className="space-y-4 pt-2">
      <div>
        <h2 className="text-lg font-semibold tracking-tight">{preview.summary}</h2>
        {mayReplace && (
          <p className="text-muted">It may replace and remove resources without asking again.</p>
        )}
      </div>
      <PreviewDetails preview={preview} />
    </section>
  );
}

export function Files({ files }: Pick<ApprovalDetail, 'files'>) {
  if (files.length === 0) return null;
  return (
    <Panel title="Templates and scripts" count={files.length} aside="Secrets are masked">
      <div className="divide-y">
        {files.map(({ name, body }) => (
          <details key={name} className="group">
            <summary className="flex cursor-pointer items-center gap-1.5 px-4 py-2.5 text-dense wrap-anywhere -outline-offset-2 hover:bg-sunken/60">
              <ChevronRight className="text-muted group-open:rotate-90" />
              {name}
            </summary>
            <pre
              tabIndex={0}
              className="max-h-[60vh] overflow-auto bg-sunken p-4 text-xs leading-5 contain-inline-size"
            >
              {body}
            </pre>
          </details>
        ))}
      </div>
    </Panel>
  );
}
