export function teardownCases(scene) {
  const { environment } = scene;

  return {
    endpoints: {
      previewTeardown: { rule: 'view', request: environment },
      deleteEnvironment: { rule: 'manage', request: environment, audit: 'environment.tear_down' },
    },
    pages: {},
    open: [],
  };
}
