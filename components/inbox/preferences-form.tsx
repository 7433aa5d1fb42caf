'use client';

import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Table, Td, Th } from '@/components/ui/table';
import type { Preferences } from '@/lib/contracts/notifications';
import {
  NOTICE_KINDS,
  NOTICE_MEANINGS,
  type Choices,
  type NoticeKind,
} from '@/lib/domain/notices/kinds';

interface PreferencesFormProps {
  preferences: Preferences;
  timeZones: string[];
  isAdmin: boolean;
}

export function PreferencesForm({ preferences, timeZones, isAdmin }: PreferencesFormProps) {
  const { routes } = preferences;
  const [timeZone, setTimeZone] = useState<string>();
  /** Only what was touched, so that the rest goes on following the channel's defaults. */
  const [choices, setChoices] = useState<Choices>({});
  const save = useAction(() => api.putPreferences({ body: { timeZone, routes: choices } }));
  const shownZone = timeZone ?? preferences.timeZone ?? 'UTC';

  function toggle(name: string, chosen: NoticeKind[], kind: NoticeKind) {
    const next = chosen.includes(kind) ? chosen.filter((each) => each !== kind) : [...chosen, kind];
    setChoices({ ...choices, [name]: next });
  }

  return (
    <Form
      aria-label="Preferences"
      className="divide-y card"
      onChange={() => save.reset()}
      onSubmit={() => save.run()}
    >
      <Field
        label="Time zone"
        hint="For your schedules, and to warn you in working hours of an expiry outside them."
        className="p-4"
      >
        {(control) => (
          <Select
            {...control}
            className="max-w-72"
            value={shownZone}
            onChange={({ target }) => setTimeZone(target.value)}
          >
            {[...new Set([...timeZones, 'UTC', shownZone])].map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </Select>
        )}
      </Field>
      <div className="overflow-x-auto">
        <Table
          label="Where notifications go"
          head={
            <>
              <Th>Tell me when</Th>
              {routes.map(({ name }) => (
                <Th key={name} className="w-0 px-3 text-center">
                  {name}
                </Th>
              ))}
            </>
          }
        >
          {NOTICE_KINDS.filter((kind) => isAdmin || kind !== 'admin').map((kind) => (
            <tr key={kind}>
              <Td className="min-w-36 py-2.5">{NOTICE_MEANINGS[kind]}</Td>
              {routes.map(({ name, kinds, locked }) => {
                const chosen = Object.hasOwn(choices, name) ? (choices[name] ?? []) : kinds;
                return (
                  <Td key={name} className="px-3 py-2.5">
                    <input
                      type="checkbox"
                      aria-label={`${NOTICE_MEANINGS[kind]}: ${name}`}
                      className="mx-auto block size-4 accent-action"
                      disabled={locked.includes(kind)}
                      checked={chosen.includes(kind)}
                      onChange={() => toggle(name, chosen, kind)}
                    />
                  </Td>
                );
              })}
            </tr>
          ))}
        </Table>
      </div>
      <div className="space-y-3 p-4">
        <ProblemBanner error={save.error} />
        <div className="flex items-center justify-between gap-4">
          <p role="status" className="text-dense text-muted">
            {save.result
              ? 'Saved.'
              : routes.length === 1
                ? 'Mail, Slack and webhooks appear here once an admin has set them up.'
                : 'What is greyed out cannot be turned off.'}
          </p>
          <Button type="submit" variant="primary" busy={save.busy}>
            Save
          </Button>
        </div>
      </div>
    </Form>
  );
}
