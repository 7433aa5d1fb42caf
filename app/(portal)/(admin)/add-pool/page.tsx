import type { Metadata } from 'next';
import { queryOf, type PageProps } from '@/app/search-params';
import { PoolEditor } from '../pools/editor';

export const metadata: Metadata = { title: 'Add a pool' };

export default async function AddPoolPage(props: PageProps) {
  return <PoolEditor slug={(await queryOf(props)).blueprint} />;
}
