import type { Metadata } from 'next';
import { NewTargetHeader } from '@/components/onboarding/headers';
import { OnboardingSteps } from '@/components/onboarding/onboarding-steps';
import { newTargetProps } from '@/app/(portal)/(admin)/targets/load';

export const metadata: Metadata = { title: 'Connect an AWS account with least privilege' };

export default async function NewTargetRolesPage() {
  const props = await newTargetProps();

  return (
    <div className="mx-auto max-w-3xl">
      <NewTargetHeader tab="roles" />
      <OnboardingSteps {...props} />
    </div>
  );
}
