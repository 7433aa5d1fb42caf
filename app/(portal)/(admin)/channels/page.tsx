import { Send } from 'lucide-react';
import type { Metadata } from 'next';
import { ChannelDialog } from '@/components/channels/channel-dialog';
import { ChannelRow } from '@/components/channels/channel-row';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { adminPageContext } from '@/lib/server/http/page';
import { listChannels } from '@/lib/server/services/channels/list';

export const metadata: Metadata = { title: 'Channels' };

export default async function ChannelsPage() {
  const { items } = await listChannels(await adminPageContext());
  return (
    <>
      <PageHeader
        title="Channels"
        actions={<ChannelDialog taken={items.map(({ name }) => name)} />}
      >
        Where notifications go besides the inbox. Each user chooses theirs from these.
      </PageHeader>
      {items.length === 0 ? (
        <EmptyState icon={Send} title="Warnings reach only the inbox">
          Add a mail server, a Slack channel or a webhook, so that people hear of an expiry without
          opening the portal.
        </EmptyState>
      ) : (
        <ul aria-label="Channels" className="divide-y card">
          {items.map((channel) => (
            <ChannelRow key={channel.name} channel={channel} />
          ))}
        </ul>
      )}
    </>
  );
}
