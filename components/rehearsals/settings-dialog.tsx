'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { SettingsForm, type SettingsFormProps } from './settings-form';

export function SettingsDialog(props: Omit<SettingsFormProps, 'onCancel' | 'onSaved'>) {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      wide
      trigger={
        props.settings ? (
          <Button size="small">Change</Button>
        ) : (
          <Button size="small" variant="primary">
            Set up rehearsals
          </Button>
        )
      }
      title={`How is ${props.slug} rehearsed?`}
      description="Whatever a curator publishes is launched on this target, even if it is closed to them."
    >
      <SettingsForm
        {...props}
        onCancel={() => setOpen(false)}
        onSaved={() => {
          setOpen(false);
          router.refresh();
        }}
      />
    </Dialog>
  );
}
