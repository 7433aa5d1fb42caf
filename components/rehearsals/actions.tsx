'use client';

import { Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { Button } from '@/components/ui/button';
import type { Rehearsal, RehearsalSettings } from '@/lib/contracts/rehearsals';
import { rehearsalsPath } from '@/lib/domain/rehearsal/wording';

interface StartProps {
  settings: RehearsalSettings;
  version: number;
  /** Whether it is one of a list of versions. */
  isInList?: boolean;
}

export function StartRehearsal({ settings, version, isInList }: StartProps) {
  const router = useRouter();
  const { blueprint: slug, target, simulated } = settings;
  return (
    <ConfirmAction
      trigger={
        <Button
          size="small"
          icon={!isInList && <Play />}
          aria-label={`Rehearse version ${version}`}
        >
          {isInList ? 'Rehearse' : `Rehearse version ${version}`}
        </Button>
      }
      title={`Rehearse version ${version}?`}
      confirmLabel="Rehearse"
      variant="primary"
      write={() => api.startRehearsal({ params: { slug }, body: { version } })}
      onDone={() => {
        router.push(rehearsalsPath(slug));
        router.refresh();
      }}
    >
      It is launched on {target}, probed and torn down.{' '}
      {simulated ? 'That target is simulated.' : 'It costs what any launch there does.'}
    </ConfirmAction>
  );
}

export function CancelRehearsal({ run: { blueprint: slug, number } }: { run: Rehearsal }) {
  const router = useRouter();
  return (
    <ConfirmAction
      trigger={
        <Button size="small" aria-label={`Cancel rehearsal ${number}`}>
          Cancel
        </Button>
      }
      title={`Cancel rehearsal ${number}?`}
      confirmLabel="Cancel it"
      cancelLabel="Let it run"
      write={() => api.cancelRehearsal({ params: { slug, number } })}
      onDone={() => router.refresh()}
    >
      What it has launched is torn down. It counts neither as a pass nor as a failure.
    </ConfirmAction>
  );
}

export function TurnOff({
  settings: { blueprint: slug, required },
}: {
  settings: RehearsalSettings;
}) {
  const router = useRouter();
  return (
    <ConfirmAction
      trigger={
        <Button size="small" variant="quiet">
          Turn off
        </Button>
      }
      title={`Stop rehearsing ${slug}?`}
      confirmLabel="Turn off"
      write={() => api.removeRehearsalSettings({ params: { slug } })}
      onDone={() => router.refresh()}
    >
      Its settings are removed, and its history stays.
      {required && ' New versions will go live without a pass.'}
    </ConfirmAction>
  );
}
