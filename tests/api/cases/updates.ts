import { until } from '@/tests/support/until';
import { readyPreview, untilSettled } from '@/tests/support/updating';
import { shareWithCast } from '../matrix';

export function updateCases(scene) {
  const { portal, cast, changing, local } = scene;
  const network = { tagKey: 'network', tagValue: 'default' };
  let preview, releasedStack;

  const update = (inputs) => ({ ...changing, body: { blueprint: 'changing', inputs } });
  const atRest =
    (rest = {}) =>
    async () => {
      await untilSettled(portal.api, changing.params.ref);
      return { ...changing, ...rest };
    };
  const ofPreview = async () => {
    preview ??= await readyPreview(
      portal.api,
      changing.params.ref,
      (await portal.api.createPreview(update({ Mode: 'stick', Delay: 7 }))).id,
    );
    return {
      params: { ...changing.params, id: preview.id },
      body: { fingerprint: preview.fingerprint },
    };
  };
  const adopted = (rest) => async () => ({
    params: { ref: (await untilSettled(cast.owner.api, 'adopted')).id },
    ...rest,
  });

  return {
    endpoints: {
      createPreview: {
        rule: 'manage',
        request: () => update({ Delay: 1 }),
        audit: 'environment.preview',
      },
      getPreview: { rule: 'view', request: ofPreview },
      discardPreview: {
        rule: 'manage',
        request: ofPreview,
        audit: 'environment.discard_preview',
        after: () => (preview = undefined),
      },
      applyPreview: { rule: 'manage', request: ofPreview, audit: 'environment.update' },
      continueRollback: {
        rule: 'manage',
        request: atRest({ body: { skip: ['Queue'] } }),
        audit: 'environment.continue_rollback',
      },
      checkDrift: { rule: 'manage', request: changing, audit: 'environment.check_drift' },
      getDrift: { rule: 'view', request: changing },
      rebuild: { rule: 'manage', request: atRest(), audit: 'environment.rebuild' },
      releaseEnvironment: {
        rule: 'adminOnEnvironment',
        request: atRest(),
        audit: 'environment.release',
        after: ({ stacks }) => ([releasedStack] = stacks),
      },
      listStacks: { rule: 'admin', request: local },
      adoptStack: {
        rule: 'admin',
        request: () => ({
          ...local,
          body: { stack: releasedStack.name, name: 'adopted', owner: cast.owner.email },
        }),
        audit: 'environment.adopt',
        after: ({ id }) => shareWithCast(cast, id),
      },
      draftFromEnvironment: {
        rule: 'adminOnEnvironment',
        request: adopted({ body: { slug: 'of-stack' } }),
        audit: 'draft.start',
      },
      startScan: {
        rule: 'admin',
        request: local,
        audit: 'target.scan',
        after: () =>
          until(
            () => portal.api.getScan(local),
            ({ status }) => status === 'complete',
          ),
      },
      getScan: { rule: 'admin', request: local },
      listScannedResources: { rule: 'admin', request: { ...local, query: network } },
      generateDraft: {
        rule: 'admin',
        request: { ...local, body: { slug: 'of-scan', ...network } },
        audit: 'draft.start',
      },
    },
    pages: {
      '/environments/[ref]/update': 'manage',
      '/targets/[name]/scan': 'admin',
      '/targets/[name]/stacks': 'admin',
    },
    open: [],
  };
}
