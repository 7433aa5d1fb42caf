import { useState } from 'react';
import { api } from '@/components/api/client';
import { namesOneOf } from '@/components/api/field-errors';
import { ProblemBanner } from '@/components/api/problem-banner';
import { findingsOf, useAction } from '@/components/api/use-action';
import type { ActionProps } from '@/components/environment/actions';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Form } from '@/components/ui/form';
import { useTiming } from './use-timing';
import { WhenFields } from './when-fields';

const aboutTime = namesOneOf(['readyBy']);

export function MoveBooking({ environment, onChange }: ActionProps) {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      {...{ open, onOpenChange: setOpen }}
      trigger={<Button size="small">Move…</Button>}
      title={`Move the booking of ${environment.name}`}
      description="Its lease moves with it."
    >
      <MoveForm
        environment={environment}
        onCancel={() => setOpen(false)}
        onChange={(answer) => {
          setOpen(false);
          onChange(answer);
        }}
      />
    </Dialog>
  );
}

function MoveForm({ environment, onChange, onCancel }: ActionProps & { onCancel: () => void }) {
  const { id, blueprint, target, inputs, booking } = environment;
  const { when, set, plan, fault } = useTiming(
    blueprint.slug,
    { version: blueprint.version, target, inputs },
    booking,
  );
  const move = useAction(() => api.moveBooking({ params: { ref: id }, body: { ...when } }), {
    onDone: onChange,
  });
  return (
    <Form
      className="space-y-4"
      onChange={() => move.error && move.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        move.run();
      }}
    >
      {when && (
        <WhenFields
          {...{ when, set, plan }}
          fault={findingsOf(move.error).find(aboutTime) ?? fault}
        />
      )}
      <ProblemBanner error={move.error} isShown={aboutTime} />
      <DialogActions>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" busy={move.busy}>
          Move
        </Button>
      </DialogActions>
    </Form>
  );
}
