import type { Runtime } from '@/lib/server/services/context';

export async function tendRehearsals(runtime: Runtime): Promise<void> {
  void runtime;
}
