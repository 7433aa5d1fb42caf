'use client';

import { KeyRound, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useForm, useWatch } from 'react-hook-form';
import { api } from '@/components/api/client';
import { namesOneOf, showOnFields } from '@/components/api/field-errors';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Button } from '@/components/ui/button';
import { Input, Option, Select, Switch } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { nameError } from '@/components/ui/name-error';
import { ShownOnce } from '@/components/ui/shown-once';
import type { Channel } from '@/lib/contracts/notifications';
import { normalizeName } from '@/lib/domain/names';
import { CHANNEL_KINDS, NOTICE_KINDS } from '@/lib/domain/notices/kinds';
import { CHANNEL_LOOKS } from './kinds';

const FIELDS = ['name', 'url', 'sender'] as const;

interface ChannelProps {
  /** Absent when a new one is being added. */
  channel?: Channel;
  taken?: string[];
}

export function ChannelDialog(props: ChannelProps) {
  const { channel } = props;
  return (
    <Dialog
      trigger={
        channel ? (
          <Button size="small">Edit</Button>
        ) : (
          <Button variant="primary" icon={<Plus />}>
            Add a channel
          </Button>
        )
      }
      title={channel ? `Edit ${channel.name}` : 'Add a channel'}
      description="Its address is stored encrypted, and never shown again."
    >
      {(close) => <ChannelForm {...props} onClose={close} />}
    </Dialog>
  );
}

function ChannelForm({ channel, taken = [], onClose }: ChannelProps & { onClose: () => void }) {
  const router = useRouter();
  const defaultValues = {
    name: channel?.name ?? '',
    kind: channel?.kind ?? 'email',
    url: '',
    sender: channel?.sender ?? '',
    kinds: channel?.kinds ?? [...NOTICE_KINDS],
    required: channel?.required ?? false,
  };
  const {
    register,
    handleSubmit,
    setError,
    control: form,
    formState: { errors },
  } = useForm({ defaultValues });
  const kind = useWatch({ control: form, name: 'kind' });
  const save = useAction(
    ({ name, sender, ...body }: typeof defaultValues) =>
      api.putChannel({
        params: { name: normalizeName(name) },
        body: { ...body, sender: body.kind === 'email' ? sender : undefined },
      }),
    {
      onDone({ secret }) {
        router.refresh();
        if (!secret) onClose();
      },
      onRefused: (findings) => showOnFields(findings, FIELDS, setError),
    },
  );
  const checkName = (typed: string) =>
    taken.includes(normalizeName(typed)) ? 'Another channel has this name.' : nameError(typed);

  if (save.result?.secret) {
    return (
      <ShownOnce noun="signing secret" text={save.result.secret} icon={KeyRound}>
        The receiver checks each message with it.
      </ShownOnce>
    );
  }
  const { example, hint } = CHANNEL_LOOKS[kind];
  return (
    <Form aria-label="Channel" className="space-y-4" onSubmit={handleSubmit(save.run)}>
      {!channel && (
        <div className="grid grid-cols-2 gap-4">
          <Field label="Kind">
            {(control) => (
              <Select {...control} {...register('kind')}>
                {CHANNEL_KINDS.map((each) => (
                  <option key={each} value={each}>
                    {CHANNEL_LOOKS[each].label}
                  </option>
                ))}
              </Select>
            )}
          </Field>
          <Field label="Name" error={errors.name?.message}>
            {(control) => (
              <Input
                {...control}
                placeholder={`e.g. ${kind}`}
                {...register('name', { validate: checkName })}
              />
            )}
          </Field>
        </div>
      )}
      <Field label="Address" hint={hint} error={errors.url?.message}>
        {(control) => (
          <Input
            {...control}
            placeholder={channel ? `Unchanged (${channel.host})` : example}
            {...register('url')}
          />
        )}
      </Field>
      {kind === 'email' && (
        <Field label="Sender" error={errors.sender?.message}>
          {(control) => (
            <Input {...control} placeholder="e.g. stacklease@example.com" {...register('sender')} />
          )}
        </Field>
      )}
      <Field label="What goes there">
        {(control) => (
          <div {...control} role="group" className="grid grid-cols-2 gap-2 min-[420px]:grid-cols-3">
            {NOTICE_KINDS.map((each) => (
              <Option
                key={each}
                type="checkbox"
                value={each}
                className="capitalize"
                {...register('kinds')}
              >
                {each}
              </Option>
            ))}
          </div>
        )}
      </Field>
      <label className="flex items-center gap-2">
        <Switch {...register('required')} />
        Users cannot turn these off
      </label>
      <ProblemBanner error={save.error} isShown={namesOneOf(FIELDS)} />
      <DialogSubmit label="Save" busy={save.busy} />
    </Form>
  );
}
