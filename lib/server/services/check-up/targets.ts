import { checksOf, type Check } from '@/lib/domain/check-up/check';
import type { Target } from '@/lib/generated/prisma/client';
import { isAwsFailure, type AwsFailure } from '@/lib/server/aws/failure';
import { isRefusal } from '@/lib/server/core/errors';
import type { Context } from '../context';
import { noSuchTarget } from '../targets/refusals';
import { testConnection } from '../targets/test-connection';

const { passed, warning, failed } = checksOf('targets');

/** Asking IAM about permissions takes dozens of calls, so that is done only for one that is named. */
export async function checkTargets(context: Context, name?: string): Promise<Check[]> {
  const targets = await context.db.target.findMany({
    where: { removedAt: null, name },
    orderBy: { name: 'asc' },
  });
  if (name && targets.length === 0) throw noSuchTarget(name);
  const checks = await Promise.all(targets.map((target) => checkContact(context, target)));
  const isReachable = checks[0]?.outcome === 'passed';
  return name && isReachable ? [...checks, ...(await checkPermissions(context, name))] : checks;
}

async function checkContact({ aws }: Context, target: Target): Promise<Check> {
  const { name, simulated, accountId, region } = target;
  const label = simulated ? `${name} (Simulated)` : name;
  try {
    const cloud = aws.cloudOf(target);
    await cloud.reconnect();
    await cloud.describeStack('stacklease-check');
    return passed(`${label} answers, as account ${accountId} in ${region}.`);
  } catch (error) {
    if (!isAwsFailure(error)) throw error;
    const message = `${label}: ${error.details.forAdmins ?? error.message}`;
    return (error.kind === 'throttled' ? warning : failed)(message, remedyFor(target, error));
  }
}

function remedyFor({ name, endpoint }: Target, { kind, details }: AwsFailure): string {
  if (details.command) return `Run this on the portal's machine: ${details.command}`;
  return {
    unreachable: `Check that the portal's machine can reach ${endpoint ?? 'AWS'}.`,
    throttled: "Lower the target's reads per second, if this goes on.",
    credentials: "Mend the credentials on the portal's machine, or the target's profile and role.",
    refused: `Run "stacklease target test ${name}", which names each missing permission.`,
  }[kind];
}

async function checkPermissions(context: Context, name: string): Promise<Check[]> {
  const remedy = `Run "stacklease target test ${name}" for the details. "stacklease target onboard ${name}" prints a template with all that is needed.`;
  try {
    const { verdict, checks, simulated } = await testConnection(context, name);
    if (verdict === 'ready') return [passed(`${name} has the permissions to launch.`)];
    if (verdict === 'unverified')
      return simulated
        ? []
        : [warning(`IAM did not say what the portal may do in ${name}.`, remedy)];
    const lacking = checks.filter(({ required }) => required).flatMap(({ missing }) => missing);
    const actions = [...new Set(lacking.map(({ action }) => action))];
    return [failed(`${name} lacks ${actions.join(', ')}.`, remedy)];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return [failed(`${name}: ${error.message}`, remedy)];
  }
}
