import type { CheckUp } from '@/lib/contracts/check-up';
import { checkAddress, type Arrival } from '@/lib/domain/check-up/address';
import { AREAS } from '@/lib/domain/check-up/check';
import { requireAdmin, type Context } from '../context';
import { checkChannels } from './channels';
import { checkInstallation } from './installation';
import { checkProviders } from './providers';
import { checkTargets } from './targets';

/** Only reads, and sends nothing through a channel. */
export async function checkUp(
  context: Context,
  arrival: Arrival,
  target?: string,
): Promise<CheckUp> {
  requireAdmin(context, "check the portal's set-up");
  const found = await Promise.all([
    checkInstallation(context),
    checkTargets(context, target),
    checkChannels(context),
    checkProviders(context),
  ]);
  const all = [...checkAddress(context.publicUrl, arrival), ...found.flat()];
  const checks = Object.keys(AREAS).flatMap((area) => all.filter((check) => check.area === area));
  return { ok: checks.every(({ outcome }) => outcome !== 'failed'), checks };
}
