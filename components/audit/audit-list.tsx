import { Ban } from 'lucide-react';
import { Link } from '@/components/ui/link';
import { Time } from '@/components/ui/time';
import { withQuery, type UrlQuery } from '@/components/ui/url';
import type { AuditEntry } from '@/lib/contracts/audit';
import { valueText } from '@/lib/domain/audit/changes';
import { predicateOf } from '@/lib/domain/audit/sentence';
import { isEnvironmentId } from '@/lib/domain/names';
import { Changes, Details } from './entry-details';

type Run = AuditEntry & { times: number };

export function AuditList({ entries, filter }: { entries: AuditEntry[]; filter: UrlQuery }) {
  // These have no page any more.
  const released = new Set(
    entries.flatMap(({ action, subject }) => (action === 'environment.release' ? subject.id : [])),
  );
  return (
    <ol aria-label="Audit log" className="divide-y card text-dense">
      {inRuns(entries).map((entry) => (
        <Entry
          key={entry.id}
          entry={entry}
          filter={filter}
          hasPage={isEnvironmentId(entry.subject.id) && !released.has(entry.subject.id)}
        />
      ))}
    </ol>
  );
}

function Entry({ entry, filter, hasPage }: { entry: Run; filter: UrlQuery; hasPage: boolean }) {
  const { at, actor, outcome, subject, details, times } = entry;
  const [start, end] = predicateOf(entry);
  const narrowed = (by: UrlQuery) => withQuery('/audit', { ...filter, ...by });
  return (
    <li className="flex gap-x-4 gap-y-0.5 px-4 py-3 max-sm:flex-col">
      <div className="w-24 shrink-0 text-muted">
        <Time at={at} />
      </div>
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p>
          {outcome === 'refused' && (
            <Ban className="mr-1.5 inline size-3.5 align-[-2px] text-danger" />
          )}
          <Link
            href={narrowed({ actor: actor.handle })}
            title={`Only ${actor.handle}`}
            className="font-medium hover:underline"
          >
            {actor.name}
          </Link>{' '}
          {start}
          {end !== undefined && (
            <Link
              href={narrowed({ subject: subject.id || subject.name })}
              title={`Only ${subject.name}`}
              className="font-medium hover:underline"
            >
              {subject.name}
            </Link>
          )}
          {end}
          {times > 1 && `, ${times} times`}.
        </p>
        {'guardrails' in details && (
          <p className="text-muted">{[details.guardrails].flat().map(valueText).join(' ')}</p>
        )}
        <Changes action={entry.action} details={details} />
        <Details entry={entry} hasPage={hasPage} />
      </div>
    </li>
  );
}

/** The editor saves a draft every few seconds, so a run of one person's saves is one row. */
function inRuns(entries: AuditEntry[]): Run[] {
  const runs: Run[] = [];
  const keyOf = ({ actor, token, address, action, subject }: AuditEntry) =>
    [actor.id, token?.id, address, action, subject.id].join();
  for (const entry of entries) {
    const last = runs.at(-1);
    if (last?.action === 'draft.edit' && keyOf(last) === keyOf(entry)) last.times += 1;
    else runs.push({ ...entry, times: 1 });
  }
  return runs;
}
