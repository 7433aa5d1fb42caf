import type { Metadata } from 'next';
import { GuardrailEditor } from '@/app/(portal)/(admin)/guardrails/editor';
import type { PageProps } from '@/app/search-params';

export const metadata: Metadata = { title: 'Edit a guardrail' };

export default async function EditGuardrailPage({ params }: PageProps<{ name: string }>) {
  return <GuardrailEditor name={(await params).name} />;
}
