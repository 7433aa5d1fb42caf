'use client';

import { useRouter } from 'next/navigation';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { Button } from '@/components/ui/button';
import type { Blueprint, BlueprintVersion } from '@/lib/contracts/blueprints';

interface MakeCurrentProps {
  blueprint: Blueprint;
  version: BlueprintVersion;
}

export function MakeCurrent({ blueprint, version }: MakeCurrentProps) {
  const { slug, currentVersion, rehearsal } = blueprint;
  const router = useRouter();
  const { number, publishedAt } = version;
  const [label, action] = publishedAt
    ? ['Make current', `Make version ${number} current`]
    : ['Publish', `Publish version ${number}`];
  return (
    <ConfirmAction
      trigger={
        <Button size="small" aria-label={`${label}: version ${number}`}>
          {label}
        </Button>
      }
      title={`${action}?`}
      confirmLabel={label}
      variant="primary"
      write={() => api.putCurrentVersion({ params: { slug }, body: { version: number } })}
      onDone={() => router.refresh()}
    >
      New launches will take it{currentVersion && ` in place of version ${currentVersion}`}
      {rehearsal?.required && !publishedAt && ', once it has passed a rehearsal'}. Environments that
      are running keep their versions.
    </ConfirmAction>
  );
}
