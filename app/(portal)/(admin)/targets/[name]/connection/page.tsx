import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { PageProps } from '@/app/search-params';
import { ConnectionReport } from '@/components/onboarding/connection-report';
import { TargetHeader } from '@/components/onboarding/headers';
import { adminPageContext, orNotFound } from '@/lib/server/http/page';
import { getTarget } from '@/lib/server/services/targets/get';

export const metadata: Metadata = { title: 'Connection test' };

export default async function ConnectionPage({ params }: PageProps<{ name: string }>) {
  const context = await adminPageContext();
  const target = await orNotFound(getTarget(context, (await params).name));
  if (target.builtIn) redirect('/targets');

  return (
    <div className="mx-auto max-w-3xl">
      <TargetHeader target={target} tab="connection" />
      <ConnectionReport name={target.name} />
    </div>
  );
}
