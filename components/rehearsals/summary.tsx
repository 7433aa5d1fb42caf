import { clsx } from 'clsx';
import { CircleCheck, CircleX, FlaskConical, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Time } from '@/components/ui/time';
import type { Blueprint } from '@/lib/contracts/blueprints';
import { duration } from '@/lib/domain/duration';
import { DELETION_LABELS } from '@/lib/domain/rehearsal/wording';

/** What anyone may know of a blueprint's rehearsals. Only a real pass of this version is green. */
export function RehearsalSummary({ blueprint }: { blueprint: Blueprint }) {
  const { passed, failed } = blueprint.rehearsal ?? {};
  if (!passed && !failed) return null;
  const isOwn = passed?.version === blueprint.version;
  return (
    <div className="space-y-1 text-dense text-muted tabular-nums">
      {failed && (
        <Line icon={CircleX} className="text-danger">
          <span className="text-danger">
            {failed.simulated ? 'Simulated rehearsal' : 'Rehearsal'} failed <Time at={failed.at} />
          </span>
          {failed.deletion === 'failed' && (
            <span className="block">It {DELETION_LABELS.failed}</span>
          )}
        </Line>
      )}
      {passed && (
        <Line
          icon={passed.simulated ? FlaskConical : CircleCheck}
          className={clsx(isOwn && !passed.simulated && !failed && 'text-success')}
        >
          {passed.simulated ? 'Simulated rehearsal' : 'Rehearsal'}
          {!isOwn && ` of v${passed.version}`} {failed && 'last '}passed <Time at={passed.at} />{' '}
          <span className="block">
            Ready in {duration(passed.seconds * 1000)}
            {failed?.deletion !== 'failed' && ` · ${DELETION_LABELS[passed.deletion]}`}
          </span>
        </Line>
      )}
    </div>
  );
}

function Line(props: { icon: LucideIcon; className: string; children: ReactNode }) {
  const { icon: Icon, className, children } = props;
  return (
    <p className="flex gap-1.5">
      <Icon className={clsx('mt-[3px] size-3.5', className)} />
      <span>{children}</span>
    </p>
  );
}
