import { FilePlus2, Import } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { SummaryRow } from '@/components/environment/summary-row';
import { Button } from '@/components/ui/button';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Form } from '@/components/ui/form';
import { nameError } from '@/components/ui/name-error';
import { canManage } from '@/lib/client/access';
import type { Environment } from '@/lib/contracts/environments';
import { DraftNameField } from './draft-name-field';

/** Says that an environment has no blueprint, and how it gets one. */
export function AdoptedCard({
  environment,
  isCurator,
}: {
  environment: Environment;
  isCurator: boolean;
}) {
  return (
    <SummaryRow
      label="Adoption"
      icon={Import}
      title="It has no blueprint"
      note="It runs the template that it was adopted with. An update can move it to a blueprint."
      actions={isCurator && canManage(environment) && <DraftDialog environment={environment} />}
    />
  );
}

function DraftDialog({ environment: { id, name } }: { environment: Environment }) {
  const router = useRouter();
  const [slug, setSlug] = useState(name);
  const form = useCheckedForm(
    { slug: nameError(slug) },
    () => api.draftFromEnvironment({ params: { ref: id }, body: { slug } }),
    { leavesPage: true, onDone: (draft) => router.push(`/blueprints/${draft.slug}/edit`) },
  );
  return (
    <Dialog
      trigger={
        <Button size="small" icon={<FilePlus2 />}>
          Make a draft blueprint
        </Button>
      }
      title="Make a draft blueprint"
      description={`The template of ${name} opens in the editor. The environment stays as it is.`}
    >
      <Form {...form.props} aria-label="Draft blueprint" className="space-y-4">
        <DraftNameField value={slug} error={form.errorOn('slug')} onChange={setSlug} />
        <ProblemBanner {...form.problem} />
        <DialogSubmit label="Make the draft" busy={form.busy} />
      </Form>
    </Dialog>
  );
}
