import { outcomeOf } from '@/lib/client/approvals';
import type { Approval } from '@/lib/contracts/approvals';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { refusal } from '../problems';
import type { Portal } from '../remote';
import { announce } from './announce';
import { poll } from './poll';

/** Waits until a request is decided, and throws unless that is a yes. */
export async function awaitApproval(portal: Portal, asked: EnvironmentDetail, { kind }: Approval) {
  announce(
    portal,
    'Waiting for the answer. Ctrl-C stops waiting, and leaves the request as it is.',
  );
  // One that is asked for anew takes the place of the first.
  const latest = ({ approvals }: EnvironmentDetail) => approvals.find((each) => each.kind === kind);
  const environment = await poll(
    asked,
    (seen) => latest(seen)?.status === 'pending',
    () => portal.api.getEnvironment({ params: { ref: asked.id } }),
  );
  const decided = latest(environment) as Approval;
  if (decided.status !== 'approved') throw refusal('conflict', outcomeOf(decided));
  announce(portal, outcomeOf(decided));
  return environment;
}
