'use client';

import { useRouter } from 'next/navigation';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { SettingsForm, type SettingsFormProps } from './settings-form';

export function SettingsDialog(props: Omit<SettingsFormProps, 'onSaved'>) {
  const router = useRouter();
  return (
    <Dialog
      wide
      trigger={
        props.settings ? (
          <Button size="small">Edit</Button>
        ) : (
          <Button variant="primary">Set up rehearsals</Button>
        )
      }
      title={`How is ${props.slug} rehearsed?`}
      description="Whatever a curator publishes is launched on this target, even if it is closed to them."
    >
      {(close) => (
        <SettingsForm
          {...props}
          onSaved={() => {
            close();
            router.refresh();
          }}
        />
      )}
    </Dialog>
  );
}
