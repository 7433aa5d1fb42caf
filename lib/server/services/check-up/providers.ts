import { checksOf, type Check } from '@/lib/domain/check-up/check';
import type { Context } from '../context';
import { offeredProviders } from '../providers/list';
import { testProvider } from '../providers/test';

const as = checksOf('sign_in');

export async function checkProviders(context: Context): Promise<Check[]> {
  const providers = await offeredProviders(context);
  if (providers.length === 0) return [as.passed('No provider is on, so people sign in by links.')];
  const checks = providers.map(async ({ name }) => {
    const remedy = `Correct it on the Single sign-on page, and try it with "stacklease sign-in test ${name}".`;
    const faults = (await testProvider(context, name)).checks.flatMap(({ outcome, message }) =>
      outcome === 'passed' ? [] : as[outcome](`${name}: ${message}`, remedy),
    );
    return faults.length > 0 ? faults : as.passed(`${name} passes its test.`);
  });
  return (await Promise.all(checks)).flat();
}
