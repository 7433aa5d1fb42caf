import type { ProviderCheck, ProviderTest } from '@/lib/contracts/sign-in';
import { describeRules } from '@/lib/domain/sign-in/rules';
import { isRefusal } from '@/lib/server/core/errors';
import { requireAdmin, type Context } from '../context';
import { connectTo } from './connect';
import { requireProvider } from './rows';

export async function testProvider(context: Context, name: string): Promise<ProviderTest> {
  requireAdmin(context, 'test a sign-in provider');
  const provider = await requireProvider(context.db, name);
  const [protocol, registration] = connectTo(context, provider);
  const checks: ProviderCheck[] = [];
  try {
    for await (const check of protocol.check(registration)) checks.push(check);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { ok: false, checks: [...checks, { outcome: 'failed', message: error.message }] };
  }
  if (!describeRules(provider))
    checks.push({
      outcome: 'warning',
      message: 'No rule lets anyone join, so only people who were added or invited can sign in.',
    });
  if (!provider.enabled) checks.push({ outcome: 'warning', message: 'It is turned off.' });
  return { ok: true, checks };
}
