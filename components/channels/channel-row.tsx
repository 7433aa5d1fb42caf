'use client';

import { Send } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Badge } from '@/components/ui/badge';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { Time } from '@/components/ui/time';
import type { Channel } from '@/lib/contracts/notifications';
import { counted } from '@/lib/domain/words';
import { ChannelDialog } from './channel-dialog';
import { CHANNEL_LOOKS } from './kinds';

export function ChannelRow({ channel }: { channel: Channel }) {
  const { name, kind, host, kinds, required, waiting, last } = channel;
  const router = useRouter();
  const params = { name };
  const test = useAction(() => api.testChannel({ params }));
  const { label, icon: Icon } = CHANNEL_LOOKS[kind];
  return (
    <li className="space-y-3 px-4 py-3">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
        <div className="flex min-w-0 flex-1 basis-72 gap-3 wrap-anywhere">
          <Icon className="mt-0.5 text-muted" />
          <div className="min-w-0">
            <p className="flex flex-wrap items-center gap-x-2 font-medium">
              {name} {required && <Badge>Required</Badge>}
            </p>
            <p className="text-dense text-muted">
              {label} · {host} · {kinds.join(', ') || 'only what users choose'}
            </p>
            {last && !test.result && (
              <p className={`text-dense ${last.error ? 'text-danger' : 'text-muted'}`}>
                {last.error ? 'Failed' : 'Last sent'} <Time at={last.at} />. {last.error}{' '}
                {waiting > 0 && `${counted(waiting, 'message')} waiting.`}
              </p>
            )}
          </div>
        </div>
        <div className="flex gap-2">
          <Button size="small" icon={<Send />} busy={test.busy} onClick={() => test.run()}>
            Send a test
          </Button>
          <ChannelDialog channel={channel} />
          <ConfirmAction
            trigger={<Button size="small">Remove</Button>}
            title={`Remove ${name}?`}
            confirmLabel="Remove"
            write={() => api.removeChannel({ params })}
            onDone={router.refresh}
          >
            Nothing more is sent there, not even what is waiting.
          </ConfirmAction>
        </div>
      </div>
      <ProblemBanner error={test.error} />
      {test.result && (
        <Banner
          tone={test.result.error ? 'danger' : 'success'}
          title={test.result.error ?? 'The test message was accepted.'}
        />
      )}
    </li>
  );
}
