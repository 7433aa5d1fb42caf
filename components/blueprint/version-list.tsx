import { CircleCheck, GitCommitHorizontal } from 'lucide-react';
import { StartRehearsal } from '@/components/rehearsals/actions';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { Status } from '@/components/ui/status';
import { Time } from '@/components/ui/time';
import type { Blueprint, BlueprintVersion } from '@/lib/contracts/blueprints';
import type { RehearsalSettings } from '@/lib/contracts/rehearsals';
import { Digest } from './digest';
import { MakeCurrent } from './make-current';

interface VersionListProps {
  blueprint: Blueprint;
  versions: BlueprintVersion[];
  isCurator: boolean;
  rehearsing: RehearsalSettings | undefined;
}

export function VersionList({ blueprint, versions, isCurator, rehearsing }: VersionListProps) {
  const page = `/blueprints/${blueprint.slug}`;
  return (
    <ol aria-label="Versions" className="divide-y card">
      {versions.map((version) => {
        const { number, note, current, publishedAt } = version;
        return (
          <li key={number} className="flex flex-wrap items-start gap-x-4 gap-y-2 px-4 py-3">
            <div className="min-w-0 flex-1 basis-64 space-y-1 wrap-anywhere">
              <div className="flex flex-wrap items-center gap-x-2.5">
                <Link
                  href={`${page}?version=${number}`}
                  className="rounded-xs font-medium hover:underline"
                >
                  Version {number}
                </Link>
                {current && (
                  <Status look={{ label: 'Current', icon: CircleCheck, tone: 'success' }} />
                )}
                {!publishedAt && (
                  <Badge>
                    {blueprint.held?.version === number ? 'Needs a pass' : 'Unpublished'}
                  </Badge>
                )}
              </div>
              {note && <p className="whitespace-pre-line">{note}</p>}
              <Provenance version={version} />
            </div>
            {isCurator && (
              <div className="flex gap-2">
                {!current && !blueprint.source && (
                  <MakeCurrent blueprint={blueprint} version={version} />
                )}
                {rehearsing && <StartRehearsal settings={rehearsing} version={number} isInList />}
                {number > 1 && (
                  <ButtonLink
                    size="small"
                    href={`${page}/versions?from=${number - 1}&to=${number}`}
                    aria-label={`Changes in version ${number}`}
                  >
                    Changes
                  </ButtonLink>
                )}
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function Provenance({
  version: { author, createdAt, hash, commit },
}: {
  version: BlueprintVersion;
}) {
  return (
    <p className="flex flex-wrap gap-x-4 text-dense text-muted">
      <span>
        {author.name}, <Time at={createdAt} />
      </span>
      <span>
        hash <Digest value={hash} />
      </span>
      {commit && (
        <span className="inline-flex items-center gap-1">
          <GitCommitHorizontal />
          commit <Digest value={commit} />
        </span>
      )}
    </p>
  );
}
