'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { findingsOf } from '@/components/api/use-action';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { useAddress } from '@/components/ui/use-address';
import { CLEAN_UP_ACTIONS, type CleanUp } from '@/lib/contracts/clean-up';
import { counted } from '@/lib/domain/words';
import { ACTION_WORDS, CRITERIA, Criteria, type Choices } from './criteria';
import { Matches } from './matches';

export function CleanUpView({ choices }: { choices: Choices }) {
  const [typed, change] = useAddress(CRITERIA);
  // All that matches starts out ticked, so the action starts out as the harmless one.
  const action = CLEAN_UP_ACTIONS.find((each) => each === typed.action) ?? 'extend';
  const intent = { action, ttl: action === 'extend' ? (typed.ttl ?? '1d') : undefined };
  const query = { ...typed, ...intent, overdue: typed.overdue ? ('true' as const) : undefined };
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: ['clean-up', query],
    queryFn: ({ signal }) => api.previewCleanUp({ query, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
    // What is ticked must not grow while someone is looking away.
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  const [unticked, setUnticked] = useState<ReadonlySet<string>>(new Set());
  const [report, setReport] = useState<{ done: string; items: CleanUp['items'] }>();

  const ticked = (data?.items ?? [])
    .filter(({ environment, skipped }) => !skipped && !unticked.has(environment.id))
    .map(({ environment }) => environment.id);
  const { verb, done, consequence } = ACTION_WORDS[action];
  const label = `${verb} ${counted(ticked.length, 'environment')}`;
  const findings = findingsOf(error);

  return (
    <div className="space-y-4">
      <Criteria values={query} {...{ choices, findings }} onChange={change} />
      {findings.length === 0 && <ProblemBanner error={error} />}
      {report && <Report {...report} />}
      {data && <Matches {...data} {...{ unticked, ticked }} onUntick={setUnticked} />}
      {ticked.length > 0 && !isPlaceholderData && (
        <div className="flex justify-end">
          <ConfirmAction
            trigger={
              <Button variant={action === 'tear_down' ? 'destructive' : 'primary'}>{label}</Button>
            }
            title={`${label}?`}
            confirmLabel={verb}
            variant={action === 'tear_down' ? 'destructive' : 'primary'}
            write={() => api.cleanUp({ body: { ...intent, environments: ticked } })}
            onDone={({ items }) => {
              setReport({ done, items });
              void refetch();
            }}
          >
            {consequence}
          </ConfirmAction>
        </div>
      )}
    </div>
  );
}

function Report({ done, items }: { done: string; items: CleanUp['items'] }) {
  const skipped = items.filter((item) => item.skipped);
  return (
    <Banner
      tone={skipped.length > 0 ? 'warning' : 'success'}
      title={`${done}: ${counted(items.length - skipped.length, 'environment')}`}
    >
      {skipped.map(({ environment, skipped: why }) => (
        <p key={environment.id}>
          {environment.name} was passed over. {why}
        </p>
      ))}
    </Banner>
  );
}
