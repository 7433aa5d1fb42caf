'use client';

import { Pencil, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import type { ListedRate } from '@/lib/contracts/rates';
import { exactDollars, readDollars } from '@/lib/domain/cost/dollars';
import { KEY_RULE, PRICE_RULE, unitOf } from '@/lib/domain/cost/rates';

interface Props {
  region: string;
  /** Absent for a new one. */
  rate?: ListedRate;
}

export function RateDialog({ region, rate }: Props) {
  return (
    <Dialog
      title={rate ? `${rate.key} in ${region}` : `Add a rate for ${region}`}
      description="It counts from now on, also for what is running, and no refresh changes it."
      trigger={
        rate ? (
          <Button variant="quiet" size="icon" icon={<Pencil />} aria-label={`Edit ${rate.key}`} />
        ) : (
          <Button icon={<Plus />}>Add a rate</Button>
        )
      }
    >
      {(close) => <RateForm region={region} rate={rate} onClose={close} />}
    </Dialog>
  );
}

function RateForm({ region, rate, onClose }: Props & { onClose: () => void }) {
  const router = useRouter();
  const isEdited = rate?.origin === 'admin';
  const [typed, setTyped] = useState({
    key: rate?.key ?? '',
    price: rate ? String(rate.price) : '',
    source: isEdited ? rate.source : '',
  });
  const { price, source } = typed;
  const params = { region, key: typed.key.trim().toLowerCase() };
  const unit = unitOf(params.key);
  function onDone() {
    onClose();
    router.refresh();
  }
  const form = useCheckedForm(
    {
      key: !unit && KEY_RULE,
      price: readDollars(price) === undefined && PRICE_RULE,
      source: false,
    },
    () => api.putRate({ params, body: { price, source } }),
    { onDone },
  );
  const reset = useAction(() => api.resetRate({ params }), { onDone });
  const field = (name: keyof typeof typed, label: string, hint?: string) => (
    <Field label={label} hint={hint} error={form.errorOn(name)}>
      {(control) => (
        <Input
          {...control}
          value={typed[name]}
          onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
        />
      )}
    </Field>
  );
  const listPrice = isEdited ? rate.listPrice : null;
  return (
    <Form className="space-y-4" {...form.props}>
      {!rate &&
        field('key', 'Key', 'An estimate names the key of each resource that it cannot price.')}
      {field(
        'price',
        `US dollars${unit ? ` per ${unit}` : ''}`,
        listPrice === null ? undefined : `The list price is ${exactDollars(listPrice)}.`,
      )}
      {field('source', 'Source', 'Optional: where the figure is from, such as a contract.')}
      <ProblemBanner {...form.problem} />
      <ProblemBanner error={reset.error} />
      <DialogSubmit
        label="Save"
        busy={form.busy}
        aside={
          isEdited && (
            <Button variant="quiet" busy={reset.busy} onClick={() => reset.run()}>
              Remove the edit
            </Button>
          )
        }
      />
    </Form>
  );
}
