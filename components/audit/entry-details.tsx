import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { Fragment } from 'react';
import { Link } from '@/components/ui/link';
import type { AuditEntry } from '@/lib/contracts/audit';
import { changesOf, otherDetails, valueText } from '@/lib/domain/audit/changes';

const PAIRS = 'grid grid-cols-[fit-content(40%)_1fr] gap-x-4 gap-y-0.5 text-xs leading-5';

/** What `before` and `after` are, in the actions where each is one value. */
const WHOLES: Record<string, string> = {
  share: 'level',
  unshare: 'level',
  hand_over: 'owner',
  limit: 'teams',
};

export function Changes({ action, details }: Pick<AuditEntry, 'action' | 'details'>) {
  const changes = changesOf(details);
  if (changes.length === 0) return null;
  return (
    <dl className={`my-1.5 border-l-2 pl-3 ${PAIRS}`}>
      {changes.map(({ field, before, after }) => (
        <Fragment key={field}>
          <dt className="text-muted">{field || (WHOLES[action.replace(/.*\./, '')] ?? 'value')}</dt>
          <dd className="font-mono">
            {before !== null && (
              <del
                className={clsx('rounded-xs bg-danger/10 px-1', after !== null && 'no-underline')}
              >
                <span className="sr-only">from </span>
                {valueText(before)}
              </del>
            )}
            {before !== null && after !== null && <span aria-hidden> → </span>}
            {after !== null && (
              <ins className="rounded-xs bg-success/12 px-1 no-underline">
                <span className="sr-only">to </span>
                {valueText(after)}
              </ins>
            )}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** How the actor came in, which opens to all else that the entry holds. */
export function Details({ entry, hasPage }: { entry: AuditEntry; hasPage: boolean }) {
  const { id, at, actor, via, token, address, action, subject, details } = entry;
  const facts: [string, unknown][] = [
    ['entry', id],
    ['time', at],
    ['actor', actor.handle],
    ['token id', token?.id],
    ['subject id', subject.id || undefined],
    ...otherDetails(details),
  ];
  return (
    <details className="group mt-0.5">
      <summary className="w-fit cursor-pointer list-none rounded-xs py-0.5 text-xs leading-5 text-muted hover:text-ink">
        <ChevronRight className="mr-1 -ml-0.5 inline size-3.5 align-[-3px] group-open:rotate-90" />
        <code>{action}</code> by {via.replaceAll('_', ' ')}
        {token && ` “${token.name}”`}
        {address && ` from ${address}`}
      </summary>
      <div className="mt-1 rounded-md bg-sunken px-3 py-2">
        <dl className={PAIRS}>
          {facts
            .filter(([, value]) => value !== undefined)
            .map(([name, value], index) => (
              <Fragment key={index}>
                <dt className="text-muted">{name}</dt>
                <dd className="font-mono">{valueText(value)}</dd>
              </Fragment>
            ))}
        </dl>
        {hasPage && (
          <Link href={`/environments/${subject.id}`} className="mt-1 inline-block link text-xs">
            Open {subject.name}
          </Link>
        )}
      </div>
    </details>
  );
}
