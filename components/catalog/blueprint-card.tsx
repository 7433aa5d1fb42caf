import { ReadyNow } from '@/components/pools/ready-now';
import { RehearsalSummary } from '@/components/rehearsals/summary';
import { Badge } from '@/components/ui/badge';
import { Link } from '@/components/ui/link';
import { BASIS_LABELS } from '@/lib/client/timeline';
import type { Blueprint } from '@/lib/contracts/blueprints';
import type { Forecast } from '@/lib/contracts/forecasts';
import type { Pool } from '@/lib/contracts/pools';
import { roughly } from '@/lib/domain/duration';
import { counted } from '@/lib/domain/words';
import { Emblem } from './emblem';
import { resourceCountOf, servicesOf } from './services';
import { StatusBadge } from './status-badge';

const MAX_LABELS = 5;

export function BlueprintCard({
  blueprint,
  forecast,
  launches,
  warm,
}: {
  /** Its pools that have a member ready. */
  warm: Pool[];
  blueprint: Blueprint;
  forecast: Forecast | undefined;
  launches: boolean;
}) {
  const { slug, name, description, version, status, icon, tags, resourceTypes } = blueprint;
  const labels = tags.length > 0 ? tags : servicesOf(resourceTypes);
  const page = `/blueprints/${slug}`;
  return (
    <li className="relative flex min-w-0 flex-col card transition-colors hover:border-accent/50">
      <div className="flex flex-1 flex-col gap-3 p-4">
        <div className="flex items-center gap-3">
          <Emblem icon={icon} resourceTypes={resourceTypes} />
          <h2 className="min-w-0 flex-1 text-[15px] leading-5 font-medium wrap-anywhere">
            <Link
              href={status === 'archived' || !launches ? page : `${page}/launch`}
              className="stretched"
            >
              {name}
            </Link>
          </h2>
          <StatusBadge status={status} />
        </div>
        {description && <p className="line-clamp-3 wrap-anywhere text-muted">{description}</p>}
        <ReadyNow pools={warm} />
        <div className="mt-auto flex flex-wrap gap-1 overflow-hidden">
          {labels.slice(0, MAX_LABELS).map((label) => (
            <Badge key={label}>{label}</Badge>
          ))}
          {labels.length > MAX_LABELS && <Badge>+{labels.length - MAX_LABELS}</Badge>}
        </div>
        <RehearsalSummary blueprint={blueprint} />
      </div>
      <div className="flex items-center justify-between border-t pl-4 text-dense text-muted tabular-nums">
        <p className="truncate">
          {counted(resourceCountOf(resourceTypes), 'resource')} · v{version}
          {forecast && (
            <span
              title={`Expected wait on ${forecast.target}, from ${BASIS_LABELS[forecast.basis]}`}
            >
              {' '}
              · about {roughly(forecast.seconds * 1000)}
              {forecast.simulated && ' simulated'}
            </span>
          )}
        </p>
        <Link
          href={page}
          aria-label={`Details of ${slug}`}
          className="relative rounded-lg px-4 py-2.5 text-accent -outline-offset-4 hover:underline"
        >
          Details
        </Link>
      </div>
    </li>
  );
}
