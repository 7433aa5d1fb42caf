export function targetCases(scene) {
  const { simulator } = scene;
  const target = { params: { name: 'extra' } };

  return {
    endpoints: {
      putTarget: {
        rule: 'admin',
        request: { ...target, body: { region: 'eu-west-1', endpoint: simulator.url } },
        audit: 'target.add',
      },
      listTargets: { rule: 'anyone' },
      getTarget: { rule: 'anyone', request: target },
      testConnection: { rule: 'admin', request: target },
      generateOnboarding: {
        rule: 'admin',
        request: {
          body: {
            accountId: '210987654321',
            region: 'eu-west-1',
            trust: 'arn:aws:iam::111122223333:root',
          },
        },
      },
      createTemplateBucket: { rule: 'admin', request: target, audit: 'target.create_bucket' },
      deleteTarget: { rule: 'admin', request: target, audit: 'target.remove' },
      listAwsProfiles: { rule: 'admin' },
    },
    pages: {
      '/targets': 'admin',
      '/targets/new': 'admin',
      '/targets/new/roles': 'admin',
      '/targets/[name]/connection': 'admin',
      '/targets/[name]/edit': 'admin',
      '/targets/[name]/roles': 'admin',
    },
    open: [],
  };
}
