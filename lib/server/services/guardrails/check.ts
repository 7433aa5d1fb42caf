import type { Admission, AdmissionRequest } from '@/lib/contracts/guardrails';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { usageLines } from '@/lib/domain/guardrails/judge';
import { allowsOf } from '@/lib/domain/guardrails/rule';
import { isLonger } from '@/lib/domain/lease/deadline';
import { leaseLimits } from '@/lib/domain/lease/limits';
import { requireVersion } from '../blueprints/versions';
import { requireDeveloper, type Context } from '../context';
import { notFound } from '../environments/access';
import { evaluateForm } from '../environments/evaluate-form';
import { findPresent } from '../environments/present';
import { leaseOfLaunch } from '../environments/request-launch';
import { requestedTarget } from '../environments/requested';
import { checkedTtl, ttlForLaunch } from '../leases/ttl';
import { targetsOpenTo } from '../teams/visibility';
import { requirePreview } from '../updates/read';
import { askingToExtend, askingToLaunch, askingToUpdate } from './askings';
import { measure, storedFootprint } from './footprints';
import { readRoom } from './headroom';
import { longestLeaseOf } from './rows';
import { outcomeOf, verdictOn, type Asking, type Verdict } from './verdict';

/** A form asks at every pause in the typing, so any recent reading of AWS will do. */
const RECENT = { since: 0 };

/** Promises nothing: the request itself is judged again. */
export async function checkAdmission(
  context: Context,
  request: AdmissionRequest,
): Promise<Admission> {
  requireDeveloper(context, 'launch or change environments');
  const asking = await askingOf(context, request);
  return admissionOf(
    asking
      ? await verdictOn(context.db, asking)
      : { findings: [], needs: [], rules: [], usage: new Map() },
  );
}

function admissionOf(verdict: Verdict): Admission {
  const { findings, needs, rules, usage } = verdict;
  return {
    outcome: outcomeOf(verdict),
    findings,
    needs,
    rules: rules.map((rule) => ({
      name: rule.name,
      effect: rule.effect,
      allows: allowsOf(rule),
      inUse: usageLines(usage.get(rule.name) ?? {}),
    })),
    longestLeaseSeconds: longestLeaseOf(rules),
  };
}

/** Nothing is asked by a lease that gets shorter. */
async function askingOf(context: Context, request: AdmissionRequest): Promise<Asking | undefined> {
  const { db } = context;
  if (request.action === 'launch') return askingOfForm(context, request);
  const present = await requirePresent(context, request.environment);
  if (request.action === 'extend') {
    const seconds = checkedTtl(context, request.ttl, leaseLimits(present.version, present.target));
    return isLonger(seconds, present, new Date())
      ? askingToExtend(db, present, seconds)
      : undefined;
  }
  const { revisionId } = await requirePreview(context, present.id, request.preview);
  const room = await readRoom(
    context,
    present.target,
    await storedFootprint(db, revisionId),
    RECENT,
  );
  return askingToUpdate(db, present, revisionId, room);
}

async function askingOfForm(context: Context, request: AdmissionRequest & { action: 'launch' }) {
  const { db, actor } = context;
  const present = request.environment
    ? await requirePresent(context, request.environment)
    : undefined;
  const version = await requireVersion(db, context, request.blueprint, request.version);
  const target =
    present?.target ??
    (await requestedTarget(db, request.target ?? LOCAL_TARGET, targetsOpenTo(context)));
  const subject = present ?? { name: version.slug, ownerId: actor.id };
  const { evaluated } = await evaluateForm(context, { ...subject, target, version }, request);
  const footprint = measure(evaluated);
  const ttl = await ttlForLaunch(context, request.ttl, {
    ownerId: subject.ownerId,
    target,
    version,
  });
  return askingToLaunch(
    db,
    subject,
    { target, version, evaluated, footprint },
    leaseOfLaunch(present, ttl, request),
    await readRoom(context, target, footprint, RECENT),
  );
}

async function requirePresent(context: Context, ref: string) {
  const present = await findPresent(context, ref);
  if (!present) throw await notFound(context.db, context, ref);
  return present;
}
