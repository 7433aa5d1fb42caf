export function blueprintCases(scene) {
  const { portal, files, queue } = scene;
  const source = { params: { name: 'team' } };
  const draftRevision = async () => ({ revision: (await portal.api.getDraft(queue)).revision });

  return {
    endpoints: {
      validate: { rule: 'anyone', request: { body: { files } } },
      listBlueprints: { rule: 'anyone' },
      getBlueprint: { rule: 'anyone', request: queue },
      putBlueprint: {
        rule: 'curator',
        request: { params: { slug: 'new' }, body: { files } },
        audit: 'blueprint.publish',
      },
      putDraft: {
        rule: 'curator',
        request: { ...queue, body: { files: { ...files, 'README.md': 'A queue.' } } },
        audit: 'draft.start',
      },
      listDrafts: { rule: 'curator' },
      getDraft: { rule: 'curator', request: queue },
      releaseDraft: {
        rule: 'curator',
        request: async () => ({ ...queue, body: { ...(await draftRevision()), publish: false } }),
        audit: 'blueprint.save',
      },
      deleteDraft: {
        rule: 'curator',
        request: async () => ({ ...queue, query: await draftRevision() }),
        audit: 'draft.discard',
      },
      listVersions: { rule: 'anyone', request: queue },
      getVersion: { rule: 'curator', request: { params: { slug: 'queue', version: 1 } } },
      diffVersions: { rule: 'curator', request: { ...queue, query: { from: 1, to: 2 } } },
      putCurrentVersion: {
        rule: 'curator',
        request: { ...queue, body: { version: 2 } },
        audit: 'blueprint.publish',
      },
      putBlueprintStatus: {
        rule: 'curator',
        request: { ...queue, body: { status: 'deprecated' } },
        audit: 'blueprint.deprecate',
      },
      putSource: {
        rule: 'admin',
        request: { ...source, body: { url: scene.repository, interval: null } },
        audit: 'source.add',
      },
      listSources: { rule: 'admin' },
      getSource: { rule: 'admin', request: source },
      syncSource: { rule: 'admin', request: source, audit: 'source.sync' },
      adoptBlueprint: {
        rule: 'admin',
        request: { params: { name: 'team', slug: 'new' } },
        audit: 'source.adopt',
      },
      deleteSource: { rule: 'admin', request: source, audit: 'source.remove' },
      listChoices: {
        rule: 'developer',
        request: { params: { slug: 'login' }, body: { input: 'Vpc' } },
      },
    },
    pages: {
      '/': 'anyone',
      '/blueprints/[slug]': 'anyone',
      '/blueprints/[slug]/versions': 'anyone',
      '/blueprints/[slug]/launch': 'developer',
      '/blueprints/[slug]/edit': 'curator',
      '/blueprints/[slug]/insights': 'admin',
      '/add-blueprint': 'curator',
      '/sources': 'admin',
      '/sources/new': 'admin',
      '/sources/[name]/edit': 'admin',
    },
    open: [],
  };
}
