'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Button } from '@/components/ui/button';
import { Option, Textarea } from '@/components/ui/controls';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { MAX_NOTE_LENGTH, type Blueprint, type PutStatus } from '@/lib/contracts/blueprints';

const CHOICES: [PutStatus['status'], label: string, meaning: string][] = [
  ['published', 'Active', 'In the catalog, once a version is published.'],
  ['deprecated', 'Deprecated', 'Listed last, and launches with a notice.'],
  ['archived', 'Archived', 'Out of the catalog, and cannot be launched.'],
];

export function StatusDialog({ blueprint }: { blueprint: Blueprint }) {
  const router = useRouter();
  /** What is being chosen, while the dialog is open. */
  const [body, setBody] = useState<PutStatus>();
  const save = useAction(
    (chosen: PutStatus) =>
      api.putBlueprintStatus({ params: { slug: blueprint.slug }, body: chosen }),
    {
      onDone() {
        setBody(undefined);
        router.refresh();
      },
    },
  );

  function toggle(open: boolean) {
    const status = blueprint.status === 'draft' ? 'published' : blueprint.status;
    setBody(open ? { status, note: blueprint.statusNote ?? '' } : undefined);
    save.reset();
  }

  function submit() {
    if (body) save.run(body);
  }

  const retired = ['deprecated', 'archived'].includes(blueprint.status);
  return (
    <Dialog
      open={body !== undefined}
      onOpenChange={toggle}
      trigger={<Button>{retired ? 'Change status' : 'Retire'}</Button>}
      title={`Status of ${blueprint.name}`}
      description="Environments that are running are not affected, and you can change this back."
    >
      {body && (
        <Form onSubmit={submit} className="space-y-4">
          <div role="radiogroup" aria-label="Status" className="space-y-2">
            {CHOICES.map(([status, label, meaning]) => (
              <Option
                key={status}
                type="radio"
                name="status"
                checked={body.status === status}
                onChange={() => setBody({ ...body, status })}
              >
                <span>
                  <span className="block font-medium">{label}</span>
                  <span className="text-dense text-muted">{meaning}</span>
                </span>
              </Option>
            ))}
          </div>
          {body.status !== 'published' && (
            <Field label="Note" hint="Why, and what to use instead. Developers see it.">
              {(control) => (
                <Textarea
                  {...control}
                  rows={2}
                  maxLength={MAX_NOTE_LENGTH}
                  value={body.note}
                  onChange={(event) => setBody({ ...body, note: event.target.value })}
                />
              )}
            </Field>
          )}
          <ProblemBanner error={save.error} />
          <DialogSubmit label="Save" busy={save.busy} />
        </Form>
      )}
    </Dialog>
  );
}
