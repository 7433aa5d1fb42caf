import { CREW } from '../matrix';

export function accessCases(scene) {
  const { portal, cast, queue, local, login } = scene;
  const robot = { params: { name: 'robot' } };
  const person = { params: { email: 'new@example.com' } };
  const team = { params: { name: 'extra' } };
  const member = { params: { name: 'extra', who: 'robot' } };

  return {
    endpoints: {
      getMe: { rule: 'anyone' },
      createOwnSignInLink: { rule: 'anyone', audit: 'sign_in_link.create' },
      listPrincipals: { rule: 'admin' },
      putPerson: {
        rule: 'admin',
        request: { ...person, body: { role: 'admin' } },
        audit: 'person.add',
      },
      createSignInLink: { rule: 'admin', request: person, audit: 'sign_in_link.create' },
      putServiceAccount: {
        rule: 'admin',
        request: { ...robot, body: { role: 'admin' } },
        audit: 'service_account.add',
      },
      createToken: { rule: 'admin', request: robot, audit: 'token.create' },
      revokeTokens: { rule: 'admin', request: robot, audit: 'token.revoke' },
      issueToken: { rule: 'anyone', request: { body: { name: 'laptop' } }, audit: 'token.create' },
      listTokens: { rule: 'anyone' },
      revokeToken: {
        rule: 'ownToken',
        request: () => ({ params: scene.token }),
        audit: 'token.revoke',
        again: async () => ({
          params: await cast.owner.api.issueToken({ body: { name: 'second' } }),
        }),
      },
      putTeam: { rule: 'admin', request: { ...team, body: {} }, audit: 'team.add' },
      listTeams: { rule: 'anyone' },
      addMember: { rule: 'admin', request: member, audit: 'team.change' },
      removeMember: { rule: 'admin', request: member, audit: 'team.change' },
      removeTeam: { rule: 'admin', request: team, audit: 'team.remove' },
      limitBlueprint: {
        rule: 'curator',
        request: { ...queue, body: { teams: [CREW] } },
        audit: 'blueprint.limit',
        // Later cases need both open to all.
        again: () => ({ ...queue, body: { teams: [] } }),
      },
      limitTarget: {
        rule: 'admin',
        request: { ...local, body: { teams: [CREW] } },
        audit: 'target.limit',
        after: () => portal.api.limitTarget({ ...local, body: { teams: [] } }),
      },
      listShares: { rule: 'view', request: login },
      putShare: {
        rule: 'own',
        request: () => ({ params: { ...login.params, who: 'robot' }, body: { level: 'view' } }),
        audit: 'environment.share',
      },
      removeShare: {
        rule: 'own',
        request: () => ({ params: { ...login.params, who: 'robot' } }),
        audit: 'environment.unshare',
      },
      handOver: {
        rule: 'own',
        request: { ...login, body: { owner: 'robot' } },
        audit: 'environment.hand_over',
      },
      removePerson: { rule: 'admin', request: person, audit: 'person.remove' },
    },
    pages: {
      '/tokens': 'anyone',
      '/access': 'admin',
      '/teams': 'admin',
    },
    open: ['/api/auth/[...nextauth]', '/sign-in'],
  };
}
