import { beforeAll } from 'vitest';

export function guardrailCases({ portal, cast, probed }) {
  const extra = { params: { name: 'extra' } };
  let asks = 0;
  let shown;

  /** A new request of the owner's, for an environment that is shared like the rest. */
  async function ask(body?) {
    const { approvals } = await cast.owner.api.putLease({
      ...probed,
      body: { ttl: `${20 + asks++}d` },
    });
    return { params: { id: approvals[0].id }, body };
  }

  beforeAll(async () => {
    await portal.api.putGuardrail({
      params: { name: 'shown' },
      body: { blueprints: ['probed'], longestLease: '10d', effect: 'approval' },
    });
    shown = await ask();
  });

  return {
    endpoints: {
      putGuardrail: {
        rule: 'admin',
        request: { ...extra, body: { maxPerPerson: 100 } },
        audit: 'guardrail.add',
      },
      listGuardrails: { rule: 'admin' },
      listBudgets: { rule: 'anyone' },
      removeGuardrail: { rule: 'admin', request: extra, audit: 'guardrail.remove' },
      checkAdmission: {
        rule: 'manage',
        request: () => ({ body: { action: 'extend', environment: probed.params.ref, ttl: '1d' } }),
      },
      listApprovals: { rule: 'anyone' },
      getApproval: { rule: 'view', request: () => shown },
      withdraw: { rule: 'manage', request: () => ask(), audit: 'approval.withdraw' },
      reject: { rule: 'adminOnEnvironment', request: () => ask({}), audit: 'approval.reject' },
      approve: { rule: 'adminOnEnvironment', request: () => ask({}), audit: 'approval.approve' },
    },
    pages: {
      '/guardrails': 'admin',
      '/guardrails/new': 'admin',
      '/guardrails/[name]/edit': 'admin',
      '/approvals': 'anyone',
      '/approvals/[id]': { rule: 'view', id: () => shown.params.id },
    },
    open: [],
  };
}
