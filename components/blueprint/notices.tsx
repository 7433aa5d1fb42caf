import { Archive } from 'lucide-react';
import { HeldBanner } from '@/components/rehearsals/held-banner';
import { Banner } from '@/components/ui/banner';
import { Link } from '@/components/ui/link';
import type { Blueprint } from '@/lib/contracts/blueprints';

export function Notices({ blueprint, besideRuns }: { blueprint: Blueprint; besideRuns: boolean }) {
  const { slug, status, statusNote, version, currentVersion, published } = blueprint;
  const note = statusNote && <p className="whitespace-pre-line">{statusNote}</p>;
  return (
    <div className="mb-6 space-y-3 empty:hidden">
      {status === 'deprecated' && (
        <Banner tone="warning" title="This blueprint is deprecated. It can still be launched.">
          {note}
        </Banner>
      )}
      {status === 'archived' && (
        <Banner
          tone="neutral"
          icon={Archive}
          title="This blueprint is archived, and cannot be launched."
        >
          {note}
        </Banner>
      )}
      <HeldBanner {...{ blueprint, besideRuns }} />
      {currentVersion !== null && version !== currentVersion && (
        <Banner
          tone="accent"
          title={
            <>
              This is version {version}
              {!published && ', which is unpublished'}. Launches take{' '}
              <Link href={`/blueprints/${slug}`} className="link">
                version {currentVersion}
              </Link>
              .
            </>
          }
        />
      )}
    </div>
  );
}
