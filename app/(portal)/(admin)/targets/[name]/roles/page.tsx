import type { Metadata } from 'next';
import type { PageProps } from '@/app/search-params';
import { TargetHeader } from '@/components/onboarding/headers';
import { OnboardingSteps } from '@/components/onboarding/onboarding-steps';
import { existingTargetProps } from '@/app/(portal)/(admin)/targets/load';

export const metadata: Metadata = { title: "A target's roles" };

export default async function TargetRolesPage(page: PageProps<{ name: string }>) {
  const props = await existingTargetProps(page);
  const { target } = props;

  return (
    <div className="mx-auto max-w-3xl">
      <TargetHeader target={target} tab="roles" />
      <OnboardingSteps {...props} />
    </div>
  );
}
