import { Badge, SimulatedBadge } from '@/components/ui/badge';
import { ExternalLink } from '@/components/ui/external-link';
import { Link } from '@/components/ui/link';
import { Panel, PanelNote } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { Reconciliation } from '@/lib/contracts/leases';

const ROW =
  'flex flex-wrap items-center justify-between gap-x-6 gap-y-1 px-4 py-2.5 text-dense wrap-anywhere';

/** How the database last compared with AWS. */
export function Comparison({ targets, strays, changed }: Reconciliation) {
  return (
    <>
      <Panel title="Stacks without an environment" count={strays.length}>
        {strays.length === 0 && (
          <PanelNote>Every stack with this portal’s tag belongs to an environment.</PanelNote>
        )}
        <ul className="divide-y">
          {strays.map(
            ({
              stackId,
              name,
              target,
              simulated,
              status,
              launchedBy,
              createdAt,
              consoleUrl,
              replay,
            }) => (
              <li key={stackId} className={ROW}>
                <div className="min-w-0">
                  <p className="flex flex-wrap items-center gap-2">
                    <code className="font-medium select-all">{name}</code>
                    {simulated && <SimulatedBadge />}
                    {replay && <Badge>A late replay, being deleted</Badge>}
                  </p>
                  <p className="text-muted">
                    {status} on {target} · launched {launchedBy && `by ${launchedBy}`}{' '}
                    <Time at={createdAt} />
                  </p>
                </div>
                {consoleUrl && (
                  <ExternalLink href={consoleUrl}>Open in the AWS console</ExternalLink>
                )}
              </li>
            ),
          )}
        </ul>
      </Panel>
      {changed.length > 0 && (
        <Panel title="Updated outside the portal" count={changed.length}>
          <ul className="divide-y">
            {changed.map(({ id, name, changedAt }) => (
              <li key={id} className={ROW}>
                <Link href={`/environments/${id}`} className="link">
                  {name}
                </Link>
                <span className="text-muted">
                  <Time at={changedAt} />
                </span>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      <Panel title="Last compared" aside="Each target with environments, every minute">
        <ul className="divide-y">
          {targets.map(({ name, simulated, comparedAt, error }) => (
            <li key={name} className={ROW}>
              <span className="flex items-center gap-2 font-medium">
                {name} {simulated && <SimulatedBadge />}
              </span>
              <span className="text-muted">
                {comparedAt ? <Time at={comparedAt} /> : 'Not yet'}
              </span>
              {error && <p className="w-full text-danger">{error}</p>}
            </li>
          ))}
        </ul>
      </Panel>
    </>
  );
}
