import { FlaskConical } from 'lucide-react';
import { RehearsalSummary } from '@/components/rehearsals/summary';
import { Banner } from '@/components/ui/banner';
import { Link } from '@/components/ui/link';
import type { BlueprintDetail } from '@/lib/contracts/blueprints';
import { NewerVersionNotice } from './newer-version-notice';

interface LaunchNoticesProps {
  blueprint: BlueprintDetail;
  /** This page's address without its version. */
  currentHref: string;
  /** A preset that the address names and the version lacks. */
  missingPreset: string | undefined;
}

export function LaunchNotices({ blueprint, currentHref, missingPreset }: LaunchNoticesProps) {
  const { slug, status, statusNote, version, currentVersion, published } = blueprint;
  const current = currentVersion !== null && currentVersion !== version && (
    <p>
      The current one is{' '}
      <Link href={currentHref} className="link">
        version {currentVersion}
      </Link>
      .
    </p>
  );
  return (
    <>
      {status === 'deprecated' && (
        <Banner tone="warning" title="This blueprint is deprecated">
          {statusNote && <p className="whitespace-pre-line">{statusNote}</p>}
        </Banner>
      )}
      {blueprint.rehearsal?.failed && (
        <Banner tone="warning" title="This launch may fail">
          <RehearsalSummary blueprint={blueprint} />
        </Banner>
      )}
      {!published && (
        <Banner
          tone="accent"
          icon={FlaskConical}
          title={`Test launch of version ${version}, which is not published`}
        >
          {current}
        </Banner>
      )}
      {published && current && (
        <Banner tone="accent" title={`This launches version ${version}`}>
          {current}
        </Banner>
      )}
      {version === currentVersion && <NewerVersionNotice slug={slug} version={version} />}
      {missingPreset && (
        <Banner tone="warning" title={`Version ${version} has no preset called ${missingPreset}`} />
      )}
    </>
  );
}
