import { CauseBanner } from '@/components/environment/cause-banner';
import { OUTCOME_LOOKS } from '@/components/teardown/outcome-looks';
import { SimulatedBadge } from '@/components/ui/badge';
import { Banner } from '@/components/ui/banner';
import { Link } from '@/components/ui/link';
import { Status } from '@/components/ui/status';
import { Time } from '@/components/ui/time';
import type { Rehearsal } from '@/lib/contracts/rehearsals';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { failureTitle, resultsOf, triggerLabel } from '@/lib/domain/rehearsal/wording';
import { counted } from '@/lib/domain/words';
import { CancelRehearsal } from './actions';
import { REHEARSAL_LOOKS } from './looks';

interface RunRowProps {
  run: Rehearsal;
  isAdmin: boolean;
  /** Whether its details start open. */
  isLatest: boolean;
}

export function RunRow({ run, isAdmin, isLatest }: RunRowProps) {
  const { number, status, note, failure, leftovers, environmentId } = run;
  const results = resultsOf(run);
  const details = (
    <div className="mt-2 space-y-2">
      {failure && <Failure failure={failure} />}
      {leftovers.length > 0 && <Leftovers lines={leftovers} />}
    </div>
  );
  return (
    <li aria-label={`Rehearsal ${number}`} className="space-y-1 px-4 py-3 wrap-anywhere">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <h3 className="font-medium tabular-nums">
          #{number} · Version {run.version}
        </h3>
        <Status look={REHEARSAL_LOOKS[status]} />
        {run.simulated && <SimulatedBadge />}
        {(status === 'queued' || status === 'launching') && (
          <span className="ml-auto">
            <CancelRehearsal run={run} />
          </span>
        )}
      </div>
      <p className="text-dense text-muted tabular-nums">
        <Time at={run.createdAt} /> ·{' '}
        {[triggerLabel(run), `on ${run.target}`, ...results].join(' · ')}
        {isAdmin && environmentId && (
          <>
            {' · '}
            <Link href={`/environments/${environmentId}`} className="link">
              its environment
            </Link>
          </>
        )}
      </p>
      {note && <p className="text-dense">{note}</p>}
      {(failure || leftovers.length > 0) &&
        (isLatest ? (
          details
        ) : (
          <details>
            <summary className="cursor-pointer rounded-xs text-dense">
              {failure
                ? failureTitle(failure)
                : `${counted(leftovers.length, 'resource')} left behind`}
            </summary>
            {details}
          </details>
        ))}
    </li>
  );
}

function Failure({ failure }: { failure: NonNullable<Rehearsal['failure']> }) {
  const { failedAt, cause, output } = failure;
  const title = failureTitle(failure);
  if (failedAt === 'start') {
    return (
      <Banner tone="danger" title={title}>
        <p className="whitespace-pre-line">{cause.reason}</p>
        {cause.hint && <p>{cause.hint}</p>}
      </Banner>
    );
  }
  return (
    <>
      <CauseBanner cause={cause} kind={failedAt} title={title} />
      {output && (
        <pre
          tabIndex={0}
          role="group"
          aria-label="Output"
          className="max-h-64 overflow-auto rounded-lg border bg-sunken p-3 font-mono text-xs whitespace-pre-wrap"
        >
          {output}
        </pre>
      )}
    </>
  );
}

function Leftovers({ lines }: { lines: Rehearsal['leftovers'] }) {
  return (
    <ul aria-label="Left behind" className="divide-y rounded-lg border text-dense">
      {lines.map((line, index) => (
        <li key={index} className="px-3 py-2">
          <p className="flex flex-wrap items-center gap-x-2.5">
            <Status look={OUTCOME_LOOKS[line.outcome]} />
            <span className="font-medium">{pathOf(line)}</span>
            <span className="text-muted">{line.resourceType}</span>
          </p>
          <code className="text-xs text-muted">{line.physicalId}</code>
          {line.note && <p className="text-muted">{line.note}</p>}
        </li>
      ))}
    </ul>
  );
}
