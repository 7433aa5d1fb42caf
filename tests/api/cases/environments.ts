export function environmentCases(scene) {
  const { environment, login, server, probed } = scene;

  return {
    endpoints: {
      listSecrets: { rule: 'view', request: login },
      revealSecret: {
        rule: 'reveal',
        request: { ...login, body: { name: 'Password' } },
        audit: 'environment.reveal',
      },
      listEnvironments: { rule: 'anyone' },
      streamEnvironments: { rule: 'anyone' },
      getEnvironment: { rule: 'view', request: environment },
      listEvents: { rule: 'view', request: environment },
      streamEnvironment: { rule: 'view', request: environment },
      putEnvironment: {
        rule: 'developer',
        request: { params: { ref: 'fresh' }, body: { blueprint: 'queue' } },
        audit: 'environment.launch',
      },
      getTimeline: { rule: 'view', request: environment },
      getSpan: {
        rule: 'view',
        request: () => ({ params: { ...environment.params, id: 'Queue' } }),
      },
      downloadEvents: { rule: 'view', request: environment },
      listTemplates: { rule: 'view', request: environment },
      downloadOutputs: { rule: 'view', request: environment },
      listHosts: { rule: 'view', request: server },
      downloadInventory: { rule: 'view', request: server },
      listSteps: { rule: 'view', request: probed },
      getStepOutput: {
        rule: 'view',
        request: () => ({ params: { ...probed.params, id: 'probe-1' } }),
      },
      rerunStep: { rule: 'manage', request: probed, audit: 'environment.rerun' },
    },
    pages: {
      '/environments': 'anyone',
      '/environments/[ref]': 'view',
      '/environments/[ref]/simulation': 'view',
    },
    open: [],
  };
}
