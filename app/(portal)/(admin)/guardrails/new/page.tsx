import type { Metadata } from 'next';
import { GuardrailEditor } from '../editor';

export const metadata: Metadata = { title: 'Add a guardrail' };

export default function NewGuardrailPage() {
  return <GuardrailEditor />;
}
