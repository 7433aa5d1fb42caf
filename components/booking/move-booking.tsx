import { api } from '@/components/api/client';
import { namesOneOf } from '@/components/api/field-errors';
import { ProblemBanner } from '@/components/api/problem-banner';
import { findingsOf, useAction } from '@/components/api/use-action';
import type { ActionProps } from '@/components/environment/actions';
import { Button } from '@/components/ui/button';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Form } from '@/components/ui/form';
import { useTiming } from './use-timing';
import { WhenFields } from './when-fields';

const aboutTime = namesOneOf(['readyBy']);

export function MoveBooking(acting: ActionProps) {
  return (
    <Dialog
      trigger={<Button size="small">Move booking</Button>}
      title={`Move the booking of ${acting.environment.name}`}
      description="Its lease moves with it."
    >
      {(close) => <MoveForm {...acting} onClose={close} />}
    </Dialog>
  );
}

function MoveForm({ environment, onChange, onClose }: ActionProps & { onClose: () => void }) {
  const { id, blueprint, target, inputs, booking } = environment;
  const { when, set, plan, fault } = useTiming(
    blueprint.slug,
    { version: blueprint.version, target, inputs },
    booking,
  );
  const move = useAction(() => api.moveBooking({ params: { ref: id }, body: { ...when } }), {
    onDone(answer) {
      onClose();
      onChange(answer);
    },
  });
  return (
    <Form
      className="space-y-4"
      onChange={() => move.error && move.reset()}
      onSubmit={() => move.run()}
    >
      {when && (
        <WhenFields
          {...{ when, set, plan }}
          fault={findingsOf(move.error).find(aboutTime) ?? fault}
        />
      )}
      <ProblemBanner error={move.error} isShown={aboutTime} />
      <DialogSubmit label="Move" busy={move.busy} />
    </Form>
  );
}
