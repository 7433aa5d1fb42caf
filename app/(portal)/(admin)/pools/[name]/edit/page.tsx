import type { Metadata } from 'next';
import { PoolEditor } from '@/app/(portal)/(admin)/pools/editor';
import type { PageProps } from '@/app/search-params';

export const metadata: Metadata = { title: 'Edit a pool' };

export default async function EditPoolPage({ params }: PageProps<{ name: string }>) {
  return <PoolEditor name={(await params).name} />;
}
