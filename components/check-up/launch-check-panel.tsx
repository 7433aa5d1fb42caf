'use client';

import { useQuery } from '@tanstack/react-query';
import { Play, Square } from 'lucide-react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/controls';
import { Panel, PanelNote } from '@/components/ui/panel';
import { useAddress } from '@/components/ui/use-address';
import { ApiError } from '@/lib/client/error';
import { LaunchCheckReport } from './launch-check-report';

export function LaunchCheckPanel({ targets }: { targets: { name: string; simulated: boolean }[] }) {
  const [address, changeAddress] = useAddress(['target']);
  const name = (targets.find((each) => each.name === address.target) ?? targets[0])?.name ?? '';
  const request = { params: { name } };
  const {
    data: check,
    error,
    refetch,
  } = useQuery({
    queryKey: ['launch-check', name],
    queryFn: () => api.getLaunchCheck(request).catch(unlessNone),
    refetchInterval: ({ state }) => (state.data && !state.data.finishedAt ? 1000 : false),
  });
  const isUnderWay = Boolean(check && !check.finishedAt);
  const toggle = useAction(async () => {
    await (isUnderWay ? api.stopLaunchCheck(request) : api.startLaunchCheck(request));
    await refetch();
  });

  return (
    <Panel title="Launch check">
      <div className="space-y-3 border-b p-4">
        <p className="max-w-3xl text-dense text-muted">
          Runs three tiny stacks that cost nothing through launch, update, failure and teardown, and
          tests what the portal assumes of AWS. It takes a few minutes, and deletes its stacks even
          if you leave.
        </p>
        <div className="flex flex-wrap gap-2">
          <Select
            aria-label="Target"
            className="w-56"
            value={name}
            onChange={(event) => changeAddress({ target: event.target.value })}
          >
            {targets.map((each) => (
              <option key={each.name} value={each.name}>
                {each.simulated ? `${each.name} (Simulated)` : each.name}
              </option>
            ))}
          </Select>
          <Button
            icon={isUnderWay ? <Square /> : <Play />}
            busy={toggle.busy}
            onClick={() => toggle.run()}
          >
            {isUnderWay ? 'Stop' : 'Run the check'}
          </Button>
        </div>
        <ProblemBanner error={toggle.error ?? error} />
      </div>
      {check ? (
        <LaunchCheckReport check={check} />
      ) : (
        <PanelNote>{check === null ? `${name} has had no launch check.` : 'Loading…'}</PanelNote>
      )}
    </Panel>
  );
}

function unlessNone(error: unknown): null {
  if (error instanceof ApiError && error.problem.code === 'not_found') return null;
  throw error;
}
