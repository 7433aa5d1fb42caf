import { useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import type { ActionProps } from '@/components/environment/actions';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions, DialogClose } from '@/components/ui/dialog';
import { PanelNote } from '@/components/ui/panel';
import { Waiting } from '@/components/ui/waiting';
import { ActionForm } from './action-form';

export function ActionDialog({ environment: { id, name }, onChange }: ActionProps) {
  const [open, setOpen] = useState(false);
  const { data, error } = useQuery({
    queryKey: ['actions', id],
    queryFn: ({ signal }) => api.listActions({ params: { ref: id }, signal }),
    enabled: open,
    gcTime: 0,
  });
  const [first, ...others] = data?.items ?? [];
  const close = () => setOpen(false);
  return (
    <Dialog
      {...{ open, onOpenChange: setOpen }}
      trigger={
        <Button
          variant="quiet"
          size="small"
          className="-my-1"
          icon={<Play className="max-sm:hidden" />}
        >
          Run an action
        </Button>
      }
      title={`Run an action on ${name}`}
      description="It touches only the instances that you choose."
    >
      {first ? (
        <ActionForm
          environmentId={id}
          actions={[first, ...others]}
          onDone={(answer) => {
            close();
            onChange(answer);
          }}
        />
      ) : (
        <>
          <ProblemBanner error={error} />
          {data && <PanelNote>It has no instances to act on.</PanelNote>}
          {!data && !error && <Waiting>Asking what can be done…</Waiting>}
          <DialogActions>
            <DialogClose />
          </DialogActions>
        </>
      )}
    </Dialog>
  );
}
