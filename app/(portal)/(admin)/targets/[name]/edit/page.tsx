import type { Metadata } from 'next';
import type { PageProps } from '@/app/search-params';
import { TargetHeader } from '@/components/onboarding/headers';
import { BucketOffer } from '@/components/targets/bucket-offer';
import { LostContactBanner } from '@/components/targets/lost-contact-banner';
import { RemoveTarget } from '@/components/targets/remove-target';
import { TargetForm } from '@/components/targets/target-form';
import { existingTargetProps } from '@/app/(portal)/(admin)/targets/load';

export const metadata: Metadata = { title: 'Edit a target' };

export default async function EditTargetPage(page: PageProps<{ name: string }>) {
  const props = await existingTargetProps(page);
  const { target } = props;

  return (
    <div className="mx-auto max-w-3xl">
      <TargetHeader target={target} tab="edit" actions={<RemoveTarget name={target.name} />} />
      <div className="space-y-4">
        {target.lostContact && <LostContactBanner target={target.name} {...target.lostContact} />}
        <TargetForm {...props} />
        {!target.takesLargeTemplates && <BucketOffer target={target} isAdmin />}
      </div>
    </div>
  );
}
