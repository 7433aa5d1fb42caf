import type { Metadata } from 'next';
import { NewTargetHeader } from '@/components/onboarding/headers';
import { TargetForm } from '@/components/targets/target-form';
import { newTargetProps } from '@/app/(portal)/(admin)/targets/load';

export const metadata: Metadata = { title: 'Connect an AWS account' };

export default async function NewTargetPage() {
  const props = await newTargetProps();

  return (
    <div className="mx-auto max-w-3xl">
      <NewTargetHeader tab="credentials" />
      <TargetForm {...props} />
    </div>
  );
}
