import { CircleCheck, CircleDashed, CircleMinus, CircleX } from 'lucide-react';
import { Banner } from '@/components/ui/banner';
import { Time } from '@/components/ui/time';
import type { LaunchCheck, LaunchCheckLine } from '@/lib/contracts/check-up';
import {
  ASSUMPTION_WORDS,
  LAUNCH_CHECK_STATUSES,
  ONLY_AWS_CONFIRMS,
  STAGE_WORDS,
} from '@/lib/domain/check-up/launch-check';
import { Line } from './line';

const LOOKS = {
  pending: { icon: CircleDashed, tone: 'neutral' },
  held: { icon: CircleCheck, tone: 'success' },
  not_held: { icon: CircleX, tone: 'danger' },
  not_testable: { icon: CircleMinus, tone: 'neutral' },
  skipped: { icon: CircleMinus, tone: 'neutral' },
} as const;

export function LaunchCheckReport({ check }: { check: LaunchCheck }) {
  const { status, createdAt, error, remaining, simulated } = check;
  const tone = status === 'passed' ? 'success' : status === 'failed' ? 'danger' : 'neutral';
  return (
    <>
      <div className="p-4">
        <Banner tone={tone} title={LAUNCH_CHECK_STATUSES[status]}>
          {error && <p>{error}</p>}
          {remaining.length > 0 && <p>Delete these in the AWS console: {remaining.join(', ')}.</p>}
          <p className="text-dense">
            Started <Time at={createdAt} />. {simulated && ONLY_AWS_CONFIRMS}
          </p>
        </Banner>
      </div>
      <Lines title="Stages" lines={check.stages} words={STAGE_WORDS} />
      <Lines title="Assumptions about AWS" lines={check.assumptions} words={ASSUMPTION_WORDS} />
    </>
  );
}

function Lines(props: { title: string; lines: LaunchCheckLine[]; words: typeof STAGE_WORDS }) {
  return (
    <>
      <h3 className="border-y bg-sunken px-4 py-2 text-dense font-medium">{props.title}</h3>
      <ul className="divide-y">
        {props.lines.map(({ id, title, result, detail }) => (
          <Line key={id} look={{ label: props.words[result], ...LOOKS[result] }}>
            <p>{title}</p>
            {detail && <p className="text-muted">{detail}</p>}
          </Line>
        ))}
      </ul>
    </>
  );
}
