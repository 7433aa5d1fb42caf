import { untilStatus } from '@/tests/support/until';

export function leaseCases(scene) {
  const { portal, queue, server } = scene;
  const serverWhen =
    (status, rest = {}) =>
    async () => {
      await untilStatus(portal.api, server.params.ref, status);
      return { ...server, ...rest };
    };

  return {
    endpoints: {
      listActions: { rule: 'view', request: server },
      runAction: {
        rule: 'manage',
        request: { ...server, body: { action: 'reboot', instances: ['Server'] } },
        audit: 'environment.action',
      },
      listJobs: { rule: 'anyone' },
      listForecasts: { rule: 'anyone' },
      forecastLaunch: { rule: 'anyone', request: { ...queue, body: {} } },
      getInsights: { rule: 'admin', request: queue },
      cancelLaunch: {
        rule: 'manage',
        request: () => ({ params: { ref: scene.hanging } }),
        audit: 'environment.cancel',
      },
      putLease: {
        rule: 'manage',
        request: { ...server, body: { ttl: '2h' } },
        audit: 'environment.lease',
      },
      putProtection: {
        rule: 'adminOnEnvironment',
        request: serverWhen('ready', { body: { protected: true } }),
        audit: 'environment.protect',
      },
      putSchedule: {
        rule: 'manage',
        request: { ...server, body: { days: 'daily', wakeAt: '9am', awakeFor: '12h' } },
        audit: 'environment.schedule',
      },
      removeSchedule: { rule: 'manage', request: server, audit: 'environment.unschedule' },
      sleep: { rule: 'manage', request: server, audit: 'environment.sleep' },
      wake: { rule: 'manage', request: serverWhen('asleep'), audit: 'environment.wake' },
      previewCleanUp: { rule: 'anyone', request: { query: { action: 'sleep' } } },
      cleanUp: {
        rule: 'manageMany',
        request: () => ({
          body: { action: 'extend', ttl: '3h', environments: [server.params.ref] },
        }),
        again: () => ({ body: { action: 'extend', ttl: '3h', environments: [scene.spent] } }),
        audit: 'environment.lease',
      },
      getExpiry: { rule: 'anyone' },
      putExpiry: { rule: 'admin', request: { body: { held: true } }, audit: 'expiry.hold' },
      getReconciliation: { rule: 'admin' },
      reconcile: { rule: 'admin', audit: 'installation.reconcile' },
      listLeftovers: { rule: 'anyone' },
      checkLeftover: {
        rule: 'leftover',
        request: () => ({ params: scene.leftover }),
        readsOnly: true,
      },
      dismissLeftover: {
        rule: 'leftover',
        request: () => ({ params: scene.leftover }),
        audit: 'leftover.dismiss',
      },
      removeLeftover: {
        rule: 'leftover',
        request: () => ({ params: scene.leftover, body: { confirm: scene.leftover.physicalId } }),
        audit: 'leftover.delete',
      },
    },
    pages: {
      '/leftovers': 'anyone',
      '/clean-up': 'developer',
      '/expiry': 'admin',
      '/jobs': 'admin',
    },
    open: [],
  };
}
