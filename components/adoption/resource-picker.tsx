import { FilePlus2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { shortType } from '@/components/catalog/services';
import { Banner } from '@/components/ui/banner';
import { Button, ButtonLink } from '@/components/ui/button';
import { CheckList } from '@/components/ui/check-list';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { nameError } from '@/components/ui/name-error';
import type { GenerateDraft, ScannedResource, TagFilter } from '@/lib/contracts/adoption';
import { slugify } from '@/lib/domain/names';
import { counted } from '@/lib/domain/words';
import { DraftNameField } from './draft-name-field';

interface ResourcePickerProps {
  target: string;
  filter: TagFilter;
  found: ScannedResource[];
}

/** The portal answers without a draft for as long as AWS is still writing it. */
async function generated(target: string, body: GenerateDraft) {
  for (;;) {
    const { draft, warnings } = await api.generateDraft({ params: { name: target }, body });
    if (draft) return { slug: draft.slug, warnings };
  }
}

/** Makes a draft blueprint of the resources that are ticked. */
export function ResourcePicker({ target, filter, found }: ResourcePickerProps) {
  const [resources, setResources] = useState(found.map(({ id }) => id));
  const [slug, setSlug] = useState(slugify(filter.tagValue ?? filter.tagKey));
  const form = useCheckedForm(
    { slug: nameError(slug), resources: resources.length === 0 && 'Choose at least one resource.' },
    () => generated(target, { ...filter, slug, resources }),
  );
  if (form.result) return <DraftMade {...form.result} />;

  return (
    <Form {...form.props} aria-label="Draft blueprint" className="space-y-5 card p-4">
      <Field label="Resources" error={form.errorOn('resources')}>
        {(control) => (
          <CheckList
            withAll
            label="Resources"
            invalid={control['aria-invalid']}
            chosen={resources}
            onChange={setResources}
            items={found.map(({ id, resourceType, identifier }) => ({
              value: id,
              label: (
                <>
                  <span className="mr-2">{shortType(resourceType)}</span>{' '}
                  <code className="inline-block text-xs text-muted">{identifier}</code>
                </>
              ),
            }))}
          />
        )}
      </Field>
      <DraftNameField value={slug} error={form.errorOn('slug')} onChange={setSlug} />
      <ProblemBanner {...form.problem} />
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p role="status" className="text-dense text-muted">
          {form.busy
            ? 'AWS is writing the template…'
            : `${counted(resources.length, 'resource')} chosen. A launch makes copies, and leaves these alone.`}
        </p>
        <Button type="submit" variant="primary" icon={<FilePlus2 />} busy={form.busy}>
          Make a draft blueprint
        </Button>
      </div>
    </Form>
  );
}

function DraftMade({ slug, warnings }: { slug: string; warnings: string[] }) {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => link.current?.focus(), []);
  return (
    <Banner
      tone={warnings.length > 0 ? 'warning' : 'success'}
      title={`The draft ${slug} is ready${warnings.length > 0 ? `, with ${counted(warnings.length, 'warning')}` : ''}`}
      actions={
        <ButtonLink ref={link} size="small" variant="primary" href={`/blueprints/${slug}/edit`}>
          Open it in the editor
        </ButtonLink>
      }
    >
      <ul className="list-disc space-y-0.5 pl-5 empty:hidden">
        {warnings.map((warning, index) => (
          <li key={index}>{warning}</li>
        ))}
      </ul>
    </Banner>
  );
}
